/** The curve of a bent stem: a cantilever, which leaves its foot upright and is straight at its tip. */
import { cos, sin } from '../math/scalar.js';

/**
 * Where the point a `share` of the way up a stem of length 1 goes, as across and up. `bend` is the
 * radians from upright of the line from foot to tip, and `lean` turns the whole.
 */
export function stemPoint(share: number, bend: number, lean = 0): [across: number, up: number] {
  const angle = lean + bend * share * (1.5 - share / 2);
  return [share * sin(angle), share * cos(angle)];
}
