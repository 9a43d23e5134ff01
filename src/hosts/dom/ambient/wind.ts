/** The page's one wind. Each group follows it by its own clock, so one that was paused does not jump. */
import { parseOptions } from '../../../core/options/parse.js';
import { changedWind, settledWind, windFrame } from '../../../core/space/wind-field.js';
import type { WindFrame, WindState } from '../../../core/space/wind-field.js';
import { defaultWind, windSchema, type WindOptions } from '../../../core/space/wind-options.js';
import type { PageClock } from './clock.js';

interface Follower {
  state: WindState;
  /** Seconds that the wind has blown. */
  time(): number;
  onChange(): void;
}

let settings = /* @__PURE__ */ defaultWind(2);
const followers = new Set<Follower>();

/**
 * Sets the wind that everything on the page bends in, in pixels. It changes the keys given, over two
 * seconds, and keeps the rest. Until the first call there is a breeze from the left.
 *
 * @example
 * wind({ direction: [-1, 0], speed: 200 });
 * ambient('.tree', { bend: true });
 */
export function wind(changes: WindOptions = {}): void {
  settings = parseOptions(windSchema(settings, 2), changes);
  for (const follower of followers) {
    follower.state = changedWind(follower.state, settings, follower.time());
    follower.onChange();
  }
}

/** Gives the wind at each time of a new clock, in step with the groups that are already there. */
export function followWind(
  clock: PageClock,
  onChange: () => void,
  signal: AbortSignal,
): (time: number) => WindFrame {
  const [leader] = [...followers].sort((a, b) => b.time() - a.time()) as (Follower | undefined)[];
  const start = leader?.time() ?? 0;
  const state = leader?.state ?? settledWind(settings, 1);
  const follower = { state, time: (): number => start + clock.time(), onChange };
  followers.add(follower);
  signal.addEventListener('abort', () => followers.delete(follower));
  return (time) => windFrame(follower.state, start + time);
}
