/** Seconds of motion so far. It stands still on request, so that nothing jumps when it goes on. */
export interface PageClock {
  time(): number;
  running(): boolean;
  run(running: boolean): void;
  /** Plays keyframes between two of this clock's times, and holds the ends. */
  play(element: Element, keyframes: Keyframe[], from: number, to: number, add?: boolean): Animation;
}

export function createClock(): PageClock {
  /** The `performance.now()` at which the time was 0. */
  let origin = performance.now();
  let stoppedAt: number | undefined;
  const time = (): number => stoppedAt ?? (performance.now() - origin) / 1000;
  const running = (): boolean => stoppedAt === undefined;
  return {
    time,
    running,
    run(runs): void {
      const now = time();
      if (!running()) origin = performance.now() - now * 1000;
      stoppedAt = runs ? undefined : now;
    },
    play(element, keyframes, from, to, add): Animation {
      const animation = element.animate(keyframes, {
        duration: (to - from) * 1000,
        composite: add ? 'add' : 'replace',
        fill: 'both',
      });
      if (running()) {
        animation.startTime = origin + from * 1000;
      } else {
        animation.pause();
        animation.currentTime = (time() - from) * 1000;
      }
      return animation;
    },
  };
}
