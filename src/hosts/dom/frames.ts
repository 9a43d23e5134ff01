import { boxOf } from './elements.js';

/**
 * Calls `frame` with the seconds since the last, while the tab is visible and any of the elements
 * is on screen. Calls `leave` whenever the page may be about to close, and `wait` when frames
 * stop for a while. Returns what stops it all.
 */
export function runFrames(
  elements: readonly Element[],
  frame: (seconds: number) => void,
  { leave = (): void => undefined, wait = (): void => undefined } = {},
): () => void {
  const onScreen = new Set(elements.map(boxOf));
  let request = 0;
  let last: number | undefined;
  const tick = (now: number): void => {
    // Asked for first, so that a listener that throws does not end the loop.
    request = requestAnimationFrame(tick);
    const seconds = Math.max(0, now - (last ?? now)) / 1000;
    last = now;
    frame(seconds);
  };
  const review = (): void => {
    cancelAnimationFrame(request);
    const seen = !document.hidden && (onScreen.size > 0 || !elements.length);
    if (seen) {
      request = requestAnimationFrame(tick);
    } else {
      last = undefined;
      wait();
    }
  };
  const onVisibility = (): void => {
    if (document.hidden) leave();
    review();
  };
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      onScreen[isIntersecting ? 'add' : 'delete'](target);
    }
    review();
  });
  for (const element of onScreen) observer.observe(element);
  document.addEventListener('visibilitychange', onVisibility);
  addEventListener('pagehide', leave);
  review();
  return (): void => {
    cancelAnimationFrame(request);
    observer.takeRecords();
    observer.disconnect();
    document.removeEventListener('visibilitychange', onVisibility);
    removeEventListener('pagehide', leave);
  };
}
