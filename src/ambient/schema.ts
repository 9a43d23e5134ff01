import * as v from 'valibot';
import { parseOptions } from '../core/options.js';
import {
  described,
  flag,
  named,
  number,
  object,
  oneOf,
  point,
  positive,
  range,
  type Point,
  type Range,
  type Schema,
} from '../core/schema.js';
import type { AmbientLayers, RareEffect } from './options.js';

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
        readonly life: Range;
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
const LAYERS = ['sway', 'breathe', 'drift', 'rarely', 'parallax'] as const;
/** Seconds. Anything quicker would not fit a wave's 32-bit rate, and would not be ambient. */
const SHORTEST_PERIOD = 0.2;
const LONGEST_PERIOD = 86_400;

function key(help: string, schema: v.GenericSchema, fallback?: unknown): v.GenericSchema {
  return v.optional(described(help, schema), fallback);
}

/** An object of options, or `true` for its defaults. */
function switchable(entries: v.ObjectEntries): v.GenericSchema {
  const options = object(entries);
  return v.pipe(
    v.union([flag(), options], 'true, false or an object of options'),
    v.transform((value) => (value === true ? parseOptions(options, {}) : value)),
  );
}

function duration(): v.GenericSchema {
  return range(number(SHORTEST_PERIOD, LONGEST_PERIOD));
}

function rhythm(period: Range): v.ObjectEntries {
  return {
    period: key('Seconds a cycle. Each element gets its own from the range.', duration(), period),
    wander: key('How far each phase strays from a steady beat.', number(0, 1), 1),
    phase: key('Turns into the cycle at time 0, before wander.', range(number(0, 1)), [0, 1]),
  };
}

/** The keys of the five layers, the same in code, on a page and in a scene. */
export function layerEntries(): v.ObjectEntries {
  const sway = switchable({
    degrees: key('Degrees either side of rest, at most.', number(0, 180), 4),
    ...rhythm([6.2, 10.1]),
  });
  const breathe = switchable({
    of: key('What swells.', oneOf(['brightness', 'scale', 'opacity']), 'brightness'),
    range: key('Lowest and highest factor: [0.7, 1], or [1, 1.04] for scale.', range(number(0))),
    ...rhythm([3, 5]),
  });
  const drift = switchable({
    distance: key(
      'Distance from home, at most, on every axis or on each: 12 in 2D, 0.3 in 3D.',
      v.union([number(0), point()], 'a number or a point [x, y]'),
    ),
    travel: key('A way to go from home again and again, fading in and out.', point()),
    life: key('Seconds that one travel takes.', duration(), [5, 9]),
    ...rhythm([9, 17]),
  });
  const rare = switchable({
    seconds: key('Seconds from one start to the next.', duration(), [15, 40]),
    effect: key('What it looks like. By default its name.', oneOf(RARE_EFFECTS)),
    lasts: key('Seconds that it lasts.', positive(LONGEST_PERIOD)),
    amount: key('Degrees for a gust, a distance for a dart, otherwise a fraction.', number(0)),
  });
  const parallax = switchable({
    from: key('What the view follows.', oneOf(['pointer', 'scroll', 'camera']), 'pointer'),
    depth: key('0 stays put, 1 is far behind, below 0 is in front.', range(number()), [0.2, 1]),
    distance: key('The shift at depth 1: 24 in 2D, 0.6 in 3D, 1 for a camera.', number()),
  });
  return {
    sway: key('Rocking about the anchor.', sway),
    breathe: key('A slow swell of brightness, scale or opacity.', breathe),
    drift: key('Floating about, for dust, embers and insects.', drift),
    rarely: key('Rare events by name: flicker, flare, pulse, gust, dart.', named(rare)),
    parallax: key('A shift by depth as the view moves.', parallax),
    intensity: key('From 0, still, to 1, as authored.', number(0, 1), 1),
  };
}

/** The layers, with whatever else a caller takes beside them. */
export function layersSchema<Extra = unknown>(
  extra: v.ObjectEntries = {},
): Schema<unknown, Settings & Extra> {
  return object({ ...layerEntries(), ...extra }) as unknown as Schema<unknown, Settings & Extra>;
}

/** Where no layer is named, things sway and breathe. */
export function withDefaultLayers(settings: Settings): Settings {
  if (LAYERS.some((layer) => settings[layer] !== undefined)) return settings;
  return mergeSettings(settings, { sway: true, breathe: true });
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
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
