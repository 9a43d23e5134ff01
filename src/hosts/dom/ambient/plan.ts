/** Chooses animations for an element that leave what the page says of it, and in it, alone. */
import { anchorOf } from '../../../ambient/bend.js';
import type { Field } from '../../../ambient/field.js';
import { haloFilter, haloOf, type Halo, type HaloOptions } from './halo.js';
import { readPlacement } from './placement.js';
import { lightTracks, motionTracks, type Dimming, type Track } from './tracks.js';

/** What a call says of how its elements are shown. */
export interface Dress {
  readonly origin?: string | undefined;
  readonly halo?: HaloOptions | undefined;
}

export interface Plan {
  readonly tracks: readonly (readonly [Element, Track])[];
  /** Styles that are held for as long as it moves, and whether each adds to the page's. */
  readonly holds: readonly (readonly [Element, Keyframe, add?: boolean])[];
  readonly hangs: boolean;
  /** False while it has a fixed child, which any transform would tear from the window. */
  readonly canMove: boolean;
  /** Equal for plans that play alike. */
  readonly key: string;
}

/** The boxes inside an element that are shown with this `position`. */
function positioned(element: Element, position: string): Element[] {
  if (element instanceof SVGElement) return [];
  return [...element.querySelectorAll('*')].filter((child) => {
    const style = getComputedStyle(child);
    const isShown = style.position === position && style.visibility === 'visible';
    return isShown && child.getClientRects().length;
  });
}

/** A transform or a filter makes an element the frame of its absolute children. These undo that. */
function pinsOf(element: Element): Plan['holds'] {
  const children = positioned(element, 'absolute');
  if (!children.length) return [];
  const sizeOf = (child: Element): Keyframe => {
    const { width, height } = getComputedStyle(child);
    return { width, height };
  };
  const before = children.map((child) => [child.getBoundingClientRect(), sizeOf(child)] as const);
  const trials: Animation[] = [];
  const attempt = (target: Element, style: Keyframe, add?: boolean): void => {
    trials.push(
      target.animate([style, style], { fill: 'both', composite: add ? 'add' : 'replace' }),
    );
  };
  const pins: Plan['holds'][number][] = [];
  const pin = (...hold: Plan['holds'][number]): void => {
    pins.push(hold);
    attempt(...hold);
  };
  attempt(element, { translate: '0px' }, true);
  const zoom = element.getBoundingClientRect().width / (element as HTMLElement).offsetWidth || 1;
  children.forEach((child, at) => {
    const [was, size] = before[at];
    if (JSON.stringify(size) !== JSON.stringify(sizeOf(child))) pin(child, size);
    const { x, y } = child.getBoundingClientRect();
    const shift = [was.x - x, was.y - y].map((pixels) => pixels / zoom);
    if (Math.hypot(...shift) > 0.1) pin(child, { translate: `${shift.join('px ')}px` }, true);
  });
  for (const trial of trials) trial.cancel();
  return pins;
}

/** A filter or an opacity flattens what is in 3D, so there the light falls on each flat part. */
function flatParts(element: Element): Element[] {
  const isDeep = element.firstElementChild && getComputedStyle(element).transformStyle !== 'flat';
  return isDeep ? [...element.children].flatMap(flatParts) : [element];
}

function dimmingOf(element: Element, glows: boolean): Dimming {
  const { filter } = getComputedStyle(element);
  // Safari draws no filter function on a shape, and no browser adds one to an SVG filter.
  const isSafariShape = (element as SVGElement).ownerSVGElement && /Apple/.test(navigator.vendor);
  if (isSafariShape || filter.includes('url')) return 'opacity';
  if (filter !== 'none') return 'added';
  return positioned(element, 'fixed').length ? 'opacity' : glows ? 'added' : 'filter';
}

/** Call it while none of the element's ambient animations applies. */
export function planFor(
  element: Element,
  field: Field,
  { origin, halo: glow }: Dress,
  hung = false,
): Plan {
  const placement = readPlacement(
    element,
    field.moves(['rotation']),
    origin,
    hung,
    anchorOf(field.state.settings),
  );
  const halo = glow && haloOf(element, glow);
  const canMove = placement.isPlaced || !positioned(element, 'fixed').length;
  const motion = canMove ? motionTracks(field, placement) : [];
  const parts = flatParts(element).map((part) => [part, dimmingOf(part, !!halo)] as const);
  const light = parts.flatMap(([part, dimming]) =>
    lightTracks(field, dimming, halo).map((track) => [part, track] as const),
  );
  const framed = new Set(
    light.flatMap(([part, { property }]) => (property === 'filter' ? part : [])),
  );
  // With no brightness to follow, a halo is steady.
  const lit =
    halo && !field.moves(['brightness']) ? parts.filter(([, way]) => way === 'added') : [];
  for (const [part] of lit) framed.add(part);
  if (motion.length || (canMove && field.state.settings.parallax)) framed.add(element);
  const holds = [...framed].flatMap(pinsOf);
  for (const [part] of lit) holds.push([part, { filter: haloFilter(halo as Halo, 1) }, true]);
  if (placement.anchor) holds.push([element, placement.anchor]);
  return {
    tracks: [...motion.map((track) => [element, track] as const), ...light],
    holds,
    hangs: placement.hangs,
    canMove,
    key: JSON.stringify([
      placement,
      halo,
      canMove,
      parts.map(([, dimming]) => dimming),
      holds.map(([, style]) => style),
    ]),
  };
}
