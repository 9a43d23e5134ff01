import * as v from 'valibot';
import type { ClipTrack, Figures, Look } from '../../../core/draw/drawing.js';
import { parseOptions } from '../../../core/options/parse.js';
import { named, number, object, positive, text } from '../../../core/options/schema.js';
import type { Channel, InputHandler } from '../../../core/sim/system.js';
import { Idle } from '../../../idle/idle.js';
import { poseAt, spanAt } from '../../../idle/pose.js';
import type { IdleOptions, IdleParams } from '../../../idle/types.js';
import { certainClips } from './certain.js';

interface Track extends ClipTrack {
  readonly names: (string | undefined)[];
  times: Float64Array;
}

const layer = v.optional(text());
const INTERRUPT = object({ play: text(), layer, priority: v.optional(positive()) });
const PARAMS = named(v.unknown());
const INTENSITY = number(0, 1);
const HOLD = object({ play: v.nullable(text()), layer });

/** A clip's name alone is short for `{ play: name }`. */
function spelledOut(value: unknown): unknown {
  return typeof value === 'object' && value ? value : { play: value ?? null };
}

/** Idle as a scene's system: it takes inputs, and tells figures what to play. */
export class IdleSystem extends Idle {
  readonly look: Look = { shape: 'cat', color: '#e8a05c', size: 96 };
  readonly inputs: Readonly<Record<string, InputHandler>>;
  protected override readonly hasDial: boolean = true;
  readonly #tracks: readonly Track[];

  constructor(options: IdleOptions, artwork: ReadonlyMap<string, number>) {
    super(options, artwork);
    this.#tracks = this.layers.map((name, index) => ({
      layer: index ? name : '',
      names: new Array<string | undefined>(this.count).fill(undefined),
      times: new Float64Array(this.count),
    }));
    this.inputs = {
      interrupt: (value, index) => {
        const { play, ...rest } = parseOptions(INTERRUPT, spelledOut(value));
        this.layerFor(play, rest);
        return () => this.interrupt(play, { ...rest, index });
      },
      hold: (value, index) => {
        const { play, ...rest } = parseOptions(HOLD, spelledOut(value));
        this.layersToHold(play, rest);
        return () => this.hold(play, { ...rest, index });
      },
      wake: (_, index) => () => this.wake(index),
      // Every system hears of every parameter, so those of others are no mistake.
      params: (value, index) => {
        const given = Object.entries(parseOptions(PARAMS, value));
        const own = given.filter(([name]) => Object.hasOwn(this.plan.params, name));
        if (!own.length) return undefined;
        return this.prepareSet({ params: Object.fromEntries(own) as IdleParams }, index);
      },
      intensity: (value, index) => {
        const dial = parseOptions(INTENSITY, value);
        return () => this.setDial(dial, index);
      },
    };
  }

  /** A clip that waits on a parameter or a later stage is not at fault if it never plays. */
  override channels(): readonly Channel[] {
    const { clips, layers } = this.plan;
    return super
      .channels()
      .map((channel, index) => ({ ...channel, behaviours: certainClips(clips, layers[index]) }));
  }

  isClaimed(index: number, layer: string, time: number): boolean {
    return this.copies[index].layers.some((state) => {
      const { clip } = spanAt(state, time);
      return this.plan.clips[clip]?.claims?.includes(layer);
    });
  }

  arrange(figures: Figures, time: number): void {
    const { plan, copies } = this;
    this.#tracks.forEach((track, layer) => {
      if (track.times.length < copies.length) track.times = new Float64Array(2 * copies.length);
      for (let index = 0; index < copies.length; index++) {
        const pose = poseAt(plan, copies[index], layer, time);
        track.names[index] = pose?.clip;
        track.times[index] = pose?.time ?? 0;
      }
      figures.clips.push(track);
    });
  }
}
