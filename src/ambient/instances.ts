/** What the hosts that draw instances share: their options, and the numbers that their shaders take. */
import { AstirError } from '../core/error.js';
import type { Seed } from '../core/math/random.js';
import type { Wind } from '../core/space/wind.js';
import type { Ambient } from './ambient.js';
import type { AmbientLayers } from './options.js';
import { checkPosable, poseUniform, TOUCH_ROW } from './pose-shaders.js';
import { WAVE_WORDS } from './wave.js';

/** With neither layer named, instances bend. */
export interface InstanceLayers extends Pick<AmbientLayers, 'sway' | 'bend' | 'intensity'> {
  /** From `createWind`. By default a breeze. */
  readonly wind?: Wind | undefined;
  /** Default 1. */
  readonly seed?: Seed | undefined;
}

/** The layers as given, with the `length` that a host has measured. */
export function withLength<Layers extends InstanceLayers>(layers: Layers, length: number): Layers {
  const { sway, bend = sway === undefined } = layers;
  if (bend === true) return { ...layers, bend: { length } };
  return { ...layers, bend: bend && typeof bend === 'object' ? { length, ...bend } : bend };
}

/** The sway's wave and then the bend's, for each instance. A layer that is off has a blank one. */
export function interleavedWaves({ field, count }: Ambient, out: Uint32Array): void {
  if (out.length !== 2 * WAVE_WORDS * count)
    throw new AstirError(
      'invalid-call',
      'a mesh keeps its instances: none can be added or removed',
    );
  const { sway, bend } = field.state.elements.waves;
  out.fill(1);
  [sway, bend].forEach((words, layer) => {
    for (let at = 0; words && at < count * WAVE_WORDS; at++)
      out[at + (Math.floor(at / WAVE_WORDS) + layer) * WAVE_WORDS] = words[at];
  });
}

/** What changes from frame to frame. `touches` is whole rows of a texture, with 4 floats a texel. */
export function frameUniforms(ambient: Ambient): Record<'now' | 'wind' | 'setup', number[]> & {
  touches: Float32Array;
} {
  checkPosable(ambient.field);
  const recent = ambient.touches();
  const row = 4 * TOUCH_ROW;
  const touches = new Float32Array(row * Math.ceil(recent.length / row));
  touches.set(recent);
  const setup = poseUniform(ambient.field, recent.length / 8);
  return { now: ambient.uniform(), wind: ambient.windUniform(), setup, touches };
}
