/** How the aspects of a motion are written as CSS. */
import type { Field } from '../../../ambient/field.js';
import type { Handles } from '../../../ambient/keyframes.js';
import type { Aspect } from '../../../ambient/signal.js';

type Property = 'translate' | 'rotate' | 'scale' | 'transform' | 'opacity' | 'filter';

/** One CSS property, the aspects that it shows, and how their values are written. */
export type Track = readonly [
  property: Property,
  aspects: readonly Aspect[],
  format: (values: readonly number[]) => string,
];

/** The properties of an element's own style that a track must add to, off the compositor. */
export interface OwnStyle extends Partial<Record<Property, boolean>> {
  /** Its opacity, to which nothing is added, since that would not multiply it. */
  alpha?: number;
  /** Whether it has an SVG filter, which a browser drops when another is added. */
  hasUrl?: boolean;
  /** A transform of its own that is not in its style, and so must be repeated. */
  placing?: string;
  /** The styles that give it an anchor, if it needs any. */
  anchor?: Keyframe;
}

export function easing([first, second]: Handles): string {
  return `cubic-bezier(.3333,${first},.6667,${second})`;
}

export function translation([x, y]: readonly number[]): string {
  return `${x}px ${y}px`;
}

/**
 * The tracks for a field's layers. Where they can, they use `translate`, `rotate` and `scale`,
 * which the compositor runs and which leave `transform` to the page. Those apply outside
 * `transform`, though, so an element that has one is moved within it, about its own anchor.
 */
export function tracksOf(
  field: Field,
  { transform, placing = '', alpha = 1, hasUrl }: OwnStyle = {},
): Track[] {
  const tracks: Track[] = [];
  const track = (...parts: Track): unknown => field.moves(parts[1]) && tracks.push(parts);
  // Parallax keeps `translate` for itself.
  if (transform || (field.state.settings.parallax && field.moves(['x']))) {
    track(
      'transform',
      ['x', 'y', 'rotation', 'scale'],
      ([x, y, degrees, scale]) =>
        `${placing}translate(${x}px,${y}px) rotate(${degrees}deg) scale(${scale})`,
    );
  } else {
    track('translate', ['x', 'y'], translation);
    track('rotate', ['rotation'], ([degrees]) => `${degrees}deg`);
    track('scale', ['scale'], String);
  }
  if (hasUrl) {
    track('opacity', ['brightness', 'opacity'], ([light, fade]) => `${light * fade * alpha}`);
  } else if (alpha < 1) {
    // Opacities cannot be multiplied together, but a filter multiplies with any.
    track(
      'filter',
      ['brightness', 'opacity'],
      ([light, fade]) => `brightness(${light}) opacity(${fade})`,
    );
  } else {
    track('filter', ['brightness'], ([light]) => `brightness(${light})`);
    track('opacity', ['opacity'], String);
  }
  return tracks;
}
