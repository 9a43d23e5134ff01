import { BoxGeometry, Matrix4, Mesh, MeshBasicMaterial, Quaternion, Raycaster } from 'three';
import { RGBADepthPacking, Scene, ShaderMaterial, Vector3 } from 'three';
import { expect, test, vi } from 'vitest';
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

test('its bounds hold every boid without a visit to each matrix, and rays hit the one that is there', () => {
  const flock = createFlock({ count: 50 });
  const mesh = instanced(flock, new BoxGeometry(), undefined, { size: 0.1 });
  flock.seek(3);
  mesh.updateMatrixWorld();
  const visits = vi.spyOn(mesh, 'getMatrixAt');
  mesh.computeBoundingSphere();
  expect(visits).not.toHaveBeenCalled();
  for (const id of flock.ids()) {
    const { position } = poseOf(mesh, id);
    expect(mesh.boundingSphere!.distanceToPoint(position)).toBeLessThan(-0.086);
    const ray = new Raycaster(position.setY(position.y + 0.2), new Vector3(0, -1, 0));
    expect(ray.intersectObject(mesh).map(({ instanceId }) => instanceId)).toContain(id);
  }
});

test('a clone follows the same flock, and a disposed flock stays as it was last seen', () => {
  const flock = createFlock({ count: 5 });
  const scene = new Scene().add(instanced(flock)).clone();
  const [twin] = scene.children as ReturnType<typeof instanced>[];
  flock.add(20);
  flock.seek(1);
  scene.updateMatrixWorld();
  const { x } = flock.boid(24)!;
  flock.dispose();
  scene.updateMatrixWorld();
  expect([twin.count, poseOf(twin, 24).position.x]).toEqual([25, x]);
});

test('bad arguments are named', () => {
  const messageOf = (...rest: unknown[]) =>
    errorOf(() => instanced(createFlock(), ...(rest as []))).message;
  expect(messageOf(new Mesh())).toMatch(/^geometry: .*a mesh's geometry/);
  expect(messageOf(new BoxGeometry(), { size: 2 })).toMatch(/^material: .*Options come fourth/);
  expect(messageOf(undefined, new ShaderMaterial(), { stroke: 'tail' })).toMatch(/begin_vertex/);
  expect(errorOf(() => instanced({} as never)).message).toMatch(/expected a flock/);
  const wrong = () => instanced(createFlock(), undefined, undefined, { stroke: 'wing' as never });
  expect(errorOf(wrong).message).toMatch(/stroke: .*Did you mean "wings"/);
});

test('its shadow packs depth into colour, where the oldest three that we support reads it', () => {
  const mesh = instanced(createFlock({ preset: 'starlings' }));
  expect(mesh.customDepthMaterial).toMatchObject({ depthPacking: RGBADepthPacking });
});
