/** A draft outlasts a reload, so one that freezes the page would lock its author out for good. */
import { digest } from '../../src/core/math/hash.js';

const KEY = 'astir-studio-trying';
/** Milliseconds after a load by which a scene has taken its first steps. */
const PROOF = 500;
/** Milliseconds within which another tab may simply be loading still. */
const LOADING = 3000;

let proving: ReturnType<typeof setTimeout> | undefined;

function note(value: string | undefined): void {
  clearTimeout(proving);
  try {
    if (value) localStorage.setItem(KEY, value);
    else localStorage.removeItem(KEY);
  } catch {
    // With no storage there is no draft to come back to.
  }
}

const clear = (): void => note(undefined);

/** Runs `load`, and leaves a note behind if the page never answers again. */
export async function watchForHang(text: string, load: () => Promise<void>): Promise<void> {
  note(`${digest(text)} ${Date.now()}`);
  addEventListener('pagehide', clear);
  await load().finally(() => (proving = setTimeout(clear, PROOF)));
}

/** Whether the last try at this text froze a page. It says so once, so a reload tries again. */
export function didHang(text: string): boolean {
  try {
    const [tried, since] = (localStorage.getItem(KEY) ?? '').split(' ');
    if (tried !== digest(text) || Date.now() - Number(since) < LOADING) return false;
    clear();
    return true;
  } catch {
    return false;
  }
}
