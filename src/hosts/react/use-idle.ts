import type { Idle } from '../../idle/idle.js';
import type { SpriteSheet } from '../../sprite/sheet.js';
import { idle, sprite, type ElementIdleOptions, type SpriteOptions } from '../dom/idle/index.js';
import { useAttached, useLive, type Attached } from './use-attached.js';
import { shapeOf } from './use-stable.js';

function useCharacter(
  source: unknown,
  { params, intensity, ...fixed }: SpriteOptions | ElementIdleOptions,
  start: (element: Element) => Idle | Promise<Idle>,
): Attached<Element, Idle> {
  const attached = useAttached([source, fixed, shapeOf(params)], start);
  useLive(attached[1], { params, intensity: intensity ?? 1 });
  return attached;
}

/**
 * Draws a sprite sheet inside the ref's element, and makes it idle. `params` and `intensity` apply
 * live; any other change starts afresh.
 *
 * @example
 * const [ref, cat] = useSprite('cat.json', { loop: 'swish', interval: [2, 4] });
 * return <button ref={ref} onClick={() => cat?.interrupt('startle')} />;
 */
export function useSprite(
  sheet: string | URL | SpriteSheet,
  options: SpriteOptions = {},
): Attached<Element, Idle> {
  return useCharacter(sheet, options, (element) => sprite(element, sheet, options));
}

/** Makes the ref's element idle, through CSS classes or keyframes. Otherwise like `useSprite`. */
export function useIdle(options: ElementIdleOptions): Attached<Element, Idle> {
  return useCharacter(undefined, options, (element) => idle(element, options));
}
