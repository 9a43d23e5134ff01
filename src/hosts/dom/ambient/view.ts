/** Parallax on a page. Script runs only when the view changes. */
import type { Field } from '../../../ambient/field.js';
import { parallaxOf, VIEW_EASE } from '../../../ambient/layers.js';
import { clamp } from '../../../core/math/scalar.js';
import type { Point } from '../../../core/options/schema.js';
import type { Mover } from './mover.js';

/** From 1 as a box comes in at the far edge of the window to −1 as it leaves by the near one. */
function passage(start: number, size: number, windowSize: number): number {
  return clamp((2 * start + size - windowSize) / (windowSize + size), -1, 1);
}

/** Reports the view whenever what the field's parallax follows has moved. */
export function followView(
  field: () => Field,
  report: (view: Point) => void,
  signal: AbortSignal,
): void {
  for (const type of ['pointermove', 'scroll']) {
    const onEvent = ({ clientX = 0, clientY = 0 }: Partial<PointerEvent>): void => {
      const { parallax } = field().state.settings;
      if (!parallax || !type.includes(parallax.from)) return;
      report([passage(clientX, 0, innerWidth), passage(clientY, 0, innerHeight)]);
    };
    addEventListener(type, onEvent, { signal, capture: true });
  }
}

/** Shifts every mover that is awake. For scroll, each has its own view: its way up the window. */
export function shiftAll(field: Field, movers: readonly Mover[], view: Point): void {
  const { settings, elements, intensity } = field.state;
  if (!settings.parallax) return;
  const { from } = settings.parallax;
  // Every box is measured before any is moved, so that the page is laid out once.
  const views = movers.map((mover) => {
    if (from !== 'scroll' || !mover.awake) return view;
    const { top, height } = mover.element.getBoundingClientRect();
    return [0, -passage(top - mover.offset()[1], height, innerHeight)];
  });
  movers.forEach((mover, index) => {
    const factor = intensity.to * parallaxOf(settings, elements, 2, index);
    const target = views[index].map((place) => place * factor);
    if (mover.awake) mover.shift(target, from === 'camera' ? 0 : VIEW_EASE);
  });
}
