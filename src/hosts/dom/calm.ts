/** The page's one intensity dial, and the viewer's wish for less motion. Safe to import on a server. */
import { parseOptions } from '../../core/options/parse.js';
import { number } from '../../core/options/schema.js';

/** The option that everything on a page takes. */
export interface CalmOptions {
  /**
   * The most intensity, from 0 to 1, while the viewer prefers reduced motion. The default, 0, is
   * still; 1 ignores the preference.
   */
  readonly reducedMotion?: number | undefined;
}

let dial = 1;
const watchers = new Set<() => void>();

/** Turns all motion on the page down or up: 0 is still and 1 is as authored. The change eases in. */
export function setIntensity(level: number): void {
  dial = parseOptions(number(0, 1), level, ['intensity']);
  for (const watcher of [...watchers]) if (watchers.has(watcher)) watcher();
}

/** Where the page's dial is set, whatever the viewer prefers. */
export function getIntensity(): number {
  return dial;
}

/**
 * Gives the intensity that the dial and the viewer allow: at once, then at each change. The
 * listener does its own easing. Returns a function that stops it.
 */
export function watchIntensity(
  listener: (level: number) => void,
  { reducedMotion = 0 }: CalmOptions = {},
): () => void {
  const ceiling = parseOptions(number(0, 1), reducedMotion, ['reducedMotion']);
  const preference =
    typeof matchMedia === 'function' ? matchMedia('(prefers-reduced-motion: reduce)') : undefined;
  let told: number | undefined;
  const tell = (): void => {
    const level = preference?.matches ? Math.min(dial, ceiling) : dial;
    if (level !== told) listener((told = level));
  };
  tell();
  watchers.add(tell);
  preference?.addEventListener('change', tell);
  return (): void => {
    watchers.delete(tell);
    preference?.removeEventListener('change', tell);
  };
}
