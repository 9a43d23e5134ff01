import type { Pose } from '../skeleton/pose.js';
import type { Skeleton } from '../skeleton/skeleton.js';
import { assembleClip, type RawTrack } from './assemble.js';
import { offsetOf, WIDTHS, type Clip, type Property } from './clip.js';

/** Every property of a skeleton that a clip can animate. */
export function propertiesOf({ joints, morphs }: Skeleton): [Property, number][] {
  const kinds: Property[] = ['translation', 'rotation', 'scale'];
  return [
    ...joints.flatMap((_, joint) => kinds.map((kind): [Property, number] => [kind, joint])),
    ...morphs.map((_, morph): [Property, number] => ['morph', morph]),
  ];
}

/** Makes a clip from poses, one key at a time. */
export class Recorder {
  readonly #times: Float64Array;
  readonly #tracks: (RawTrack & { values: Float64Array; offset: number })[];

  constructor(skeleton: Skeleton, times: Float64Array, properties: readonly [Property, number][]) {
    this.#times = times;
    this.#tracks = properties.map(([property, target]) => ({
      property,
      target,
      interpolation: 'linear',
      times,
      values: new Float64Array(times.length * WIDTHS[property]),
      offset: offsetOf(property, target, skeleton.joints.length),
    }));
  }

  record(key: number, pose: Pose): void {
    for (const { values, offset } of this.#tracks) {
      const width = values.length / this.#times.length;
      let agreement = 0;
      for (let part = 0; width === 4 && key > 0 && part < 4; part++) {
        agreement += values[(key - 1) * 4 + part] * pose[offset + part];
      }
      // Players that do not take the short way round need each rotation on the side of the last.
      for (let part = 0; part < width; part++) {
        values[key * width + part] = agreement < 0 ? -pose[offset + part] : pose[offset + part];
      }
    }
  }

  finish(name: string): Clip {
    return assembleClip(name, this.#tracks, {});
  }
}

export function evenTimes(seconds: number, intervals: number): Float64Array {
  return Float64Array.from({ length: intervals + 1 }, (_, key) => (seconds * key) / intervals || 0);
}
