import type { LookName } from '../core/draw/drawing.js';
import type { Range } from '../core/options/schema.js';
import type { FlockPreset } from './options.js';

/** Defaults in units of the sight radius, so that they suit pixels and metres alike. */
export interface Preset {
  /** The sight radius itself, in 2D world units. In 3D it is 1. */
  readonly pixels: number;
  readonly degrees: number;
  readonly nearest: number;
  /** Sight radii a second. */
  readonly speed: Range;
  /** Acceleration × sight / top speed². */
  readonly agility: number;
  readonly separation: number;
  readonly alignment: number;
  readonly cohesion: number;
  readonly wander: number;
  readonly swirl: number;
  readonly roam: number;
  /** Sight radii over which a turn at an edge builds up. */
  readonly margin: number;
  /** Sight radii of unseen depth in 2D. */
  readonly depth: number;
  readonly windage: number;
  readonly walks: boolean;
  /** Whether it starts as one body, all going one way, where no option says otherwise. */
  readonly formed: boolean;
  readonly bank: number;
  readonly beat: Range;
  /** `size` is in sight radii. */
  readonly look: { readonly shape: LookName; readonly color: string; readonly size: number };
}

/** Reynolds' rules and nothing more. */
export const PLAIN: Preset = {
  pixels: 24,
  degrees: 270,
  nearest: 0,
  speed: [2, 4],
  agility: 0.75,
  separation: 1,
  alignment: 1,
  cohesion: 1,
  wander: 0,
  swirl: 0,
  roam: 0,
  margin: 0.4,
  depth: 0,
  windage: 1,
  walks: false,
  formed: false,
  bank: 60,
  beat: [3.2, 4.8],
  look: { shape: 'bird', color: '#1b1730', size: 0.3 },
};

export const PRESETS: Readonly<Record<FlockPreset, Preset>> = {
  starlings: {
    ...PLAIN,
    pixels: 16,
    speed: [4, 6.5],
    agility: 0.4,
    separation: 0.55,
    alignment: 0.87,
    cohesion: 0.35,
    wander: 0.12,
    swirl: 1.2,
    roam: 1.45,
    margin: 10,
    depth: 22,
    formed: true,
    beat: [5, 8],
    look: { ...PLAIN.look, size: 0.25 },
  },
  fish: {
    ...PLAIN,
    pixels: 36,
    degrees: 300,
    speed: [1.2, 3.2],
    agility: 0.8,
    wander: 0.4,
    swirl: 0.3,
    roam: 0.4,
    margin: 2,
    windage: 0,
    bank: 15,
    beat: [1.6, 2.6],
    look: { shape: 'fish', color: '#9fe3ee', size: 0.4 },
  },
  herd: {
    ...PLAIN,
    pixels: 36,
    degrees: 320,
    speed: [0.2, 1.2],
    agility: 1.5,
    separation: 2,
    alignment: 0.5,
    wander: 0.6,
    roam: 0.3,
    windage: 0,
    walks: true,
    bank: 0,
    beat: [1.2, 1.8],
    look: { shape: 'dot', color: '#e9dcc3', size: 0.25 },
  },
  bats: {
    ...PLAIN,
    speed: [3.5, 7],
    agility: 0.9,
    separation: 2,
    alignment: 0.25,
    cohesion: 0.4,
    wander: 2.5,
    swirl: 0.4,
    roam: 0.6,
    margin: 2,
    bank: 80,
    beat: [8, 12],
    look: { shape: 'bird', color: '#17121f', size: 0.4 },
  },
  fireflies: {
    ...PLAIN,
    pixels: 40,
    degrees: 360,
    speed: [0.15, 0.7],
    agility: 2,
    alignment: 0,
    cohesion: 0.05,
    wander: 2,
    roam: 0.05,
    bank: 0,
    beat: [0.2, 0.5],
    look: { shape: 'glow', color: '#e4ff8a', size: 0.3 },
  },
};

export const PRESET_NAMES: readonly FlockPreset[] = Object.keys(PRESETS) as FlockPreset[];
