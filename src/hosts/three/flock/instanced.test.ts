import { BoxGeometry, Matrix4, MeshBasicMaterial, Quaternion, Scene, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { errorOf } from '../../../../test/support/errors.js';
import { createFlock } from '../../../flock/index.js';
import { instanced } from './index.js';

function poseOf(mesh: ReturnType<typeof instanced>, index: number) {
  const [matrix, position, turn, scale] = [
    new Matrix4(),
    new Vector3(),
    new Quaternion(),
    new Vector3(),
  ];
  mesh.getMatrixAt(index, matrix);
  matrix.decompose(position, turn, scale);
  const axis = (x: number, y: number, z: number) => new Vector3(x, y, z).applyQuaternion(turn);
  return { position, scale, forward: axis(0, 0, 1), up: axis(0, 1, 0) };
}
const near = (...parts: number[]) => parts.map((part) => expect.closeTo(part, 4));

test.each([2, 3] as const)('each instance is at its boid, facing its way, in %iD', (dimensions) => {
  const flock = createFlock({ count: 40, dimensions });
  const mesh = instanced(flock, new BoxGeometry(), new MeshBasicMaterial(), { size: 2 });
  flock.seek(1);
  new Scene().add(mesh).updateMatrixWorld();
  for (const id of flock.ids()) {
    const { x, y, z, vx, vy, vz } = flock.boid(id)!;
    const { position, forward, scale } = poseOf(mesh, id);
    expect([...position, ...forward, ...scale]).toEqual(
      near(x, y, z, ...new Vector3(vx, vy, vz).normalize(), 2, 2, 2),
    );
  }
});

test('a turning bird leans into its turn, and one flying straight up still has a pose', () => {
  const flock = createFlock({
    place: { points: [[0, 0, 0]] },
    heading: [0, 0, 1],
    seek: [50, 0, 0],
  });
  flock.seek(0.2);
  flock.add({ place: { at: [0, 9, 0] }, heading: [0, 1, 0] });
  const mesh = instanced(flock);
  const { up } = poseOf(mesh, 0);
  expect(up.x).toBeGreaterThan(0.2);
  expect(Math.acos(up.y)).toBeCloseTo(-flock.figures().bank[0], 2);
  expect([...poseOf(mesh, 1).forward]).toEqual(near(0, 1, 0));
});

test("it grows and shrinks with the flock, and leaves the caller's geometry alone", () => {
  const [flock, geometry] = [createFlock({ count: 0 }), new BoxGeometry()];
  const mesh = instanced(flock, geometry);
  flock.add(500);
  flock.remove([0, 1]);
  mesh.updateMatrixWorld();
  expect([mesh.count, poseOf(mesh, 497).position.x]).toEqual([498, flock.boid(499)!.x]);
  expect(mesh.geometry.getAttribute('boidPhase').getX(497)).toBe(flock.figures().phase[497]);
  expect(geometry.hasAttribute('boidPhase')).toBe(false);
});

test('bad arguments are named', () => {
  expect(errorOf(() => instanced({} as never)).message).toMatch(/expected a flock/);
  const wrong = () => instanced(createFlock(), undefined, undefined, { stroke: 'wing' as never });
  expect(errorOf(wrong).message).toMatch(/stroke: .*Did you mean "wings"/);
});
