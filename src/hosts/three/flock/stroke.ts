import { BufferAttribute, type BufferGeometry, type Material } from 'three';
import type { Stroke } from '../../../core/draw/stroke.js';
import { extendShader } from '../renderer.js';

/** The name of the instanced attribute that holds turns through a stroke, from 0 up to 1. */
export const PHASE = 'boidPhase';
/** For each vertex: how far it swings along x and y, and the radians by which it lags. */
export const SWING = 'astirSwing';
/** The name of the instanced attribute that goes from 0, on the move, to 1, at rest. */
export const REST = 'boidRest';
/** In swings: how far a resting wing draws in, and back. */
export const FOLD = 1.2;
export const SWEEP = 0.4;

/** Given where a vertex is, in reaches. Tips lag roots. */
const SWINGS = {
  wings(x: number): number[] {
    const span = Math.abs(x);
    return [0, span * (0.3 + 0.4 * span), 0.9 * span];
  },
  tail(z: number): number[] {
    const aft = 0.5 - 0.5 * z;
    return [0.3 * aft * aft, 0, 3 * aft];
  },
};

/**
 * Writes a stroke into a geometry, so that one material can serve any stroke, and leaves other meshes
 * as they are. Returns the furthest that it moves a vertex.
 */
export function addSwing(geometry: BufferGeometry, stroke: Exclude<Stroke, 'none'>): number {
  const position = geometry.getAttribute('position');
  const along = Array.from({ length: position.count }, (_, vertex) =>
    stroke === 'wings' ? position.getX(vertex) : position.getZ(vertex),
  );
  const reach = along.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-6);
  const swings = along.flatMap((value) => {
    const [x, y, lag] = SWINGS[stroke](value / reach);
    return [x * reach, y * reach, lag];
  });
  geometry.setAttribute(SWING, new BufferAttribute(Float32Array.from(swings), 3));
  return reach * (stroke === 'wings' ? 0.7 : 0.3);
}

const swinging = new WeakSet<object>();

/** Makes a material swing the vertices of any geometry that has a stroke. */
export function followSwing(material: Material): void {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- only looked up
  const compiler = (): object => material.onBeforeCompile;
  if (swinging.has(compiler())) return;
  extendShader(material, material, SWING, (shader) => {
    const { vertexShader } = shader;
    if (vertexShader.includes(SWING)) return;
    const isDeclared = (name: string): boolean =>
      new RegExp(`float\\s+${name}\\s*;`).test(vertexShader);
    shader.vertexShader = [
      ...[PHASE, REST].map((name) => (isDeclared(name) ? '' : `attribute float ${name};`)),
      `attribute vec3 ${SWING};`,
      vertexShader.replace(
        '#include <begin_vertex>',
        `$&
transformed.xz -= vec2(sign(transformed.x) * ${FOLD}, ${SWEEP}) * ${SWING}.y * ${REST};
transformed.xy += ${SWING}.xy * sin(6.2831853 * ${PHASE} - ${SWING}.z) * (1.0 - ${REST});`,
      ),
    ].join('\n');
  });
  swinging.add(compiler());
}
