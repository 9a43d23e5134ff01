import * as v from 'valibot';
import { parseOptions } from '../core/options/parse.js';
import { isRecord } from '../core/records.js';
import {
  flag,
  named,
  number,
  object,
  oneOf,
  point,
  range,
  type Point,
  type Range,
  type Schema,
} from '../core/options/schema.js';
import type { AmbientLayers, BendAnchor, RareEffect } from './options.js';

export interface Rhythm {
  readonly period: Range;
  readonly wander: number;
  readonly phase: Range;
}

export interface RareSettings {
  readonly seconds: Range;
  readonly effect?: RareEffect;
  readonly lasts?: number;
  readonly amount?: number;
}

/** Checked layers. Defaults that depend on another setting are left for the layer to choose. */
export interface Settings {
  readonly sway?: false | (Rhythm & { readonly degrees: number });
  readonly breathe?:
    false | (Rhythm & { readonly of: 'brightness' | 'scale' | 'opacity'; readonly range?: Range });
  readonly drift?:
    | false
    | (Rhythm & {
        readonly distance?: number | Point;
        readonly travel?: Point;
        readonly lasts: Range;
      });
  readonly bend?:
    | false
    | (Rhythm & {
        readonly degrees: number;
        readonly stiffness: Range;
        readonly anchor?: BendAnchor;
        readonly distance?: number;
        readonly push: number;
        readonly reach?: number;
        readonly length?: number;
      });
  readonly rarely?: Readonly<Record<string, false | RareSettings>>;
  readonly parallax?:
    | false
    | {
        readonly from: 'pointer' | 'scroll' | 'camera';
        readonly depth: Range;
        readonly distance?: number;
      };
  readonly intensity: number;
}

export const RARE_EFFECTS = ['flicker', 'flare', 'pulse', 'gust', 'dart', 'none'] as const;
export const LAYERS = ['sway', 'breathe', 'drift', 'bend', 'rarely', 'parallax'] as const;
/** Seconds. Anything quicker would not fit a wave's 32-bit rate, and would not be ambient. */
const MIN_PERIOD = 0.2;
const MAX_PERIOD = 86_400;

/** Wraps the schema of a key, given its layer and name. A scene adds help; a page goes without. */
export type Annotate = (schema: v.GenericSchema, key: string, layer: string) => v.GenericSchema;
/** Each key's schema and default. */
type Keys = Record<string, readonly [schema: v.GenericSchema, fallback?: unknown]>;

/** The layers, the same in code, on a page and in a scene, and whatever else a caller takes. */
export function layersSchema<Extra = unknown>(
  extra: Keys = {},
  annotate: Annotate = (schema) => schema,
): Schema<unknown, Settings & Extra> {
  const objectOf = (layer: string, keys: Keys): v.GenericSchema => {
    const entries = Object.entries(keys).map(
      ([key, [schema, fallback]]) =>
        [key, v.optional(annotate(schema, key, layer), fallback)] as const,
    );
    return object(Object.fromEntries(entries));
  };
  const switchable = (layer: string, keys: Keys): v.GenericSchema => {
    const options = objectOf(layer, keys);
    return v.pipe(
      v.union([flag(), options], 'true, false or an object of options'),
      v.transform((value) => (value === true ? parseOptions(options, {}) : value)),
    );
  };
  const duration = range(number(MIN_PERIOD, MAX_PERIOD));
  const rhythm = (period: Range): Keys => ({
    period: [duration, period],
    wander: [number(0, 1), 1],
    phase: [range(number(0, 1)), [0, 1]],
  });

  const sway = switchable('sway', { degrees: [number(0, 180), 4], ...rhythm([6.2, 10.1]) });
  const breathe = switchable('breathe', {
    of: [oneOf(['brightness', 'scale', 'opacity']), 'brightness'],
    range: [range()],
    ...rhythm([3, 5]),
  });
  const drift = switchable('drift', {
    distance: [v.union([number(0), point()], 'a number or a point [x, y]')],
    travel: [point()],
    lasts: [duration, [5, 9]],
    ...rhythm([9, 17]),
  });
  const bend = switchable('bend', {
    degrees: [number(0, 80), 14],
    stiffness: [range(number(0.1, 100)), [1, 1.5]],
    anchor: [oneOf(['foot', 'hook', 'none'])],
    distance: [number(0)],
    push: [number(0, 80), 30],
    reach: [number(1e-3)],
    length: [number(0)],
    ...rhythm([1.3, 2.4]),
  });
  const rare = switchable('rarely', {
    seconds: [duration, [15, 40]],
    effect: [oneOf(RARE_EFFECTS)],
    lasts: [number(0.1, MAX_PERIOD)],
    amount: [number(0)],
  });
  const parallax = switchable('parallax', {
    from: [oneOf(['pointer', 'scroll', 'camera']), 'pointer'],
    depth: [range(number()), [0.2, 1]],
    distance: [number()],
  });
  return objectOf('ambient', {
    sway: [sway],
    breathe: [breathe],
    drift: [drift],
    bend: [bend],
    rarely: [named(rare)],
    parallax: [parallax],
    intensity: [number(0, 1), 1],
    ...extra,
  }) as Schema<unknown, Settings & Extra>;
}

/** Where no layer is named, things breathe, and sway unless they are known to be lights. */
export function withDefaultLayers(settings: Settings, sway = true): Settings {
  if (LAYERS.some((layer) => settings[layer] !== undefined)) return settings;
  return mergeSettings(settings, { sway, breathe: true });
}

function merge(old: unknown, change: unknown): unknown {
  if (!isRecord(old) || !isRecord(change)) return change === undefined ? old : change;
  const changed = Object.entries(change).map(([name, value]) => [name, merge(old[name], value)]);
  return { ...old, ...Object.fromEntries(changed) };
}

/** Lays `changes` over the settings, key by key, and checks the result. */
export function mergeSettings(settings: Settings, changes: AmbientLayers): Settings {
  return parseOptions(layersSchema(), merge(settings, changes));
}
