import { ambient, type PageAmbient, type PageAmbientOptions } from '../dom/ambient/index.js';
import { useAttached, useLive, type Attached } from './use-attached.js';
import { shapeOf } from './use-stable.js';

/**
 * Ambient motion for the elements inside the ref that match a selector, as they come and go.
 * Without a selector, for the ref's own element. New values in the options apply live.
 *
 * @example
 * const [ref] = useAmbient('.lamp', { sway: { degrees: 5 } });
 * return <div ref={ref}>{lamps}</div>;
 */
export function useAmbient(
  selector: string,
  options?: Omit<PageAmbientOptions, 'root'>,
): Attached<Element, PageAmbient>;
export function useAmbient(
  options?: Omit<PageAmbientOptions, 'root'>,
): Attached<Element, PageAmbient>;
export function useAmbient(
  first: string | PageAmbientOptions = {},
  second: PageAmbientOptions = {},
): Attached<Element, PageAmbient> {
  const [selector, options] = typeof first === 'string' ? [first, second] : [undefined, first];
  const { seed, origin, halo, reducedMotion, ...layers } = options;
  // `set` cannot take a key away, so a change in which keys there are starts afresh.
  const identity = [selector, seed, origin, JSON.stringify(halo), reducedMotion, shapeOf(layers)];
  const attached = useAttached(identity, (element) =>
    ambient(selector ?? element, { ...options, root: element }),
  );
  useLive(attached[1], layers);
  return attached;
}
