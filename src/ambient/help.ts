import { described } from '../core/options/schema.js';
import type { Annotate } from './schema.js';

const RHYTHM = {
  period: 'Seconds a cycle, on average. Each element gets its own from the range.',
  wander: 'How far each phase strays from a steady beat, from 0 to 1.',
  phase: 'Turns into the cycle at time 0, before wander.',
};

const HELP: Record<string, Record<string, string>> = {
  ambient: {
    sway: 'Rocking about the anchor. With no layer named, things sway and breathe.',
    breathe: 'A slow swell of brightness, scale or opacity.',
    drift: 'Floating about a home, for dust, embers and insects.',
    bend: "Leaning in the scene's wind, or a breeze if it has none, and away from passing bodies.",
    pushedBy: 'The actors that push what bends. The pointer always does.',
    rarely: 'Rare events by name: flicker, flare, pulse, gust, dart, or your own with an effect.',
    parallax: 'A shift by depth as the pointer, the scroll or the camera moves.',
    intensity: 'From 0, still, to 1, as authored.',
  },
  sway: { ...RHYTHM, degrees: 'Degrees either side of rest, at most.' },
  breathe: {
    ...RHYTHM,
    of: 'What swells.',
    range: 'The lowest and highest factor. By default [0.7, 1], or [1, 1.04] for scale.',
  },
  drift: {
    ...RHYTHM,
    distance: 'World units from home, at most, on every axis or on each: 12 in 2D, 0.3 in 3D.',
    travel: 'A way to go from home again and again, fading in and out, as an ember rises.',
    lasts: 'Seconds that one travel takes.',
  },
  bend: {
    ...RHYTHM,
    period: 'Seconds in which it rings once, on average. Each element gets its own from the range.',
    degrees: 'The most that it leans in a wind of strength 1.',
    stiffness: "Divides the wind's effect. Each element gets its own from the range.",
    anchor: 'What holds it. By default its foot, but a lamp has a hook and what drifts has none.',
    distance: 'World units that a full gust carries what has no anchor: 40 in 2D, 1 in 3D.',
    push: 'Degrees by which a body pushes it aside.',
    reach: 'World units within which a body pushes: 50 in 2D, 1.25 in 3D.',
    length: 'World units from anchor to tip, for a push: 80 in 2D, 2 in 3D.',
  },
  rarely: {
    seconds: 'Seconds from one start to the next.',
    effect: 'What it looks like. By default its own name.',
    lasts: 'Seconds that it lasts, at most the shortest gap. The default suits the effect.',
    amount: 'Degrees for a gust, world units for a dart, otherwise a fraction.',
  },
  parallax: {
    from: 'What the view follows.',
    depth: '0 stays put, 1 is far behind, below 0 is in front. Each element gets its own.',
    distance: 'World units of shift at depth 1: 24 in 2D, 0.6 in 3D, but 1 for a camera.',
  },
};

/** The help that editors show. It is kept apart from the schema so that pages need not load it. */
export const withHelp: Annotate = (schema, key, layer) => described(HELP[layer][key], schema);
