/** How the aspects of a motion are written as CSS. */
import type { Field } from '../../../ambient/field.js';
import type { Handles } from '../../../ambient/keyframes.js';
import type { Aspect } from '../../../ambient/signal.js';

/** One CSS property, and the aspects that it shows. */
export interface Track {
  readonly property: 'translate' | 'rotate' | 'scale' | 'transform' | 'opacity' | 'filter';
  readonly aspects: readonly Aspect[];
  readonly format: (values: readonly number[]) => string;
}

/** The properties of an element's own style that a track must add to, off the compositor. */
export type OwnStyle = Partial<Record<Track['property'], boolean>>;

const short = (value: number): number => Math.round(value * 1e4) / 1e4;

export function easing([first, second]: Handles): string {
  return `cubic-bezier(.3333,${short(first)},.6667,${short(second)})`;
}

export function translation(x: number, y: number, between = ' '): string {
  return `${short(x)}px${between}${short(y)}px`;
}

/**
 * The tracks for a field's layers. Where they can, they use `translate`, `rotate` and `scale`,
 * which the compositor runs and which leave `transform` to the page. Those apply outside
 * `transform`, though, so an element that has one is moved within it, about its own anchor.
 */
export function tracksOf(field: Field, own: OwnStyle = {}): Track[] {
  const track = (
    property: Track['property'],
    aspects: readonly Aspect[],
    format: Track['format'],
  ): Track[] => (field.moves(aspects) ? [{ property, aspects, format }] : []);

  const apart = [
    ...track('translate', ['x', 'y'], ([x, y]) => translation(x, y)),
    ...track('rotate', ['rotation'], ([degrees]) => `${short(degrees)}deg`),
    ...track('scale', ['scale'], ([scale]) => `${short(scale)}`),
  ];
  const together = track(
    'transform',
    ['x', 'y', 'rotation', 'scale'],
    ([x, y, degrees, scale]) =>
      `translate(${translation(x, y, ',')}) rotate(${short(degrees)}deg) scale(${short(scale)})`,
  );
  // Parallax keeps `translate` for itself.
  const crowded = own.transform || (field.state.settings.parallax && field.moves(['x']));
  // Opacities cannot be multiplied together, but a filter multiplies with any.
  const light = own.opacity
    ? track(
        'filter',
        ['brightness', 'opacity'],
        ([brightness, opacity]) => `brightness(${short(brightness)}) opacity(${short(opacity)})`,
      )
    : [
        ...track('filter', ['brightness'], ([brightness]) => `brightness(${short(brightness)})`),
        ...track('opacity', ['opacity'], ([opacity]) => `${short(opacity)}`),
      ];
  return [...(crowded ? together : apart), ...light];
}
