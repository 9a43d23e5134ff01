/** Where a pet is and which way it faces. It knows nothing of clips, and reads the page only through its terrain. */
import { clamp, lerp } from '../../../core/math/scalar.js';
import type { Ledge, Spot, Terrain } from './ledges.js';

/** CSS pixels a second, each second. */
const GRAVITY = 2200;
/** In its own heights: the furthest that it leaps, and how far above the higher end it rises. */
const REACH = 2.5;
const ARC = 0.35;

/** A parabola that ends at its place on the ledge, and so moves with the page. */
interface Flight {
  readonly offset: Spot;
  /** Upward, at the start. */
  readonly speed: number;
  readonly seconds: number;
  elapsed: number;
}

export class Walker {
  /** 1 is to the right. */
  facing = 1;
  /** From 0 to 1, between the ends of its ledge, so that it keeps its place as that is resized. */
  along = 0.5;
  /** Nothing while it has nowhere to stand. */
  ledge: Ledge | undefined;
  /** Where its feet are, while it is carried. */
  carriedTo: Spot | undefined;
  /** Seconds for which it has been turning round. */
  turning: number | undefined;
  #flight: Flight | undefined;
  readonly #terrain: Terrain;
  readonly #height: number;
  readonly #turnSeconds: number;

  constructor(terrain: Terrain, height: number, turnSeconds: number) {
    this.#terrain = terrain;
    this.#height = height;
    this.#turnSeconds = turnSeconds;
  }

  get isGrounded(): boolean {
    return !this.carriedTo && !this.#flight;
  }

  get feet(): Spot | undefined {
    if (this.carriedTo || !this.ledge) return this.carriedTo;
    const { left, right, y } = this.ledge;
    const x = lerp(left, right, this.along);
    if (!this.#flight) return [x, y];
    const { offset, speed, seconds, elapsed } = this.#flight;
    const fallen = ((GRAVITY * elapsed) / 2 - speed) * elapsed;
    return [x + offset[0] * (1 - elapsed / seconds), y + offset[1] + fallen];
  }

  /** Measures its ledge again, and moves any turn or flight on. */
  advance(seconds: number): void {
    this.ledge = this.ledge && this.#terrain.ledgeOf(this.ledge.element);
    if (this.#flight && (this.#flight.elapsed += seconds) >= this.#flight.seconds) {
      this.#flight = undefined;
    }
    if (this.turning !== undefined && (this.turning += seconds) >= this.#turnSeconds) {
      this.turning = undefined;
      this.facing = -this.facing;
    }
  }

  turnRound(): void {
    this.turning ??= 0;
  }

  /** At the end of its ledge it leaps to another that is near, or else turns round. */
  walk(distance: number): void {
    if (!this.ledge || !this.isGrounded || this.turning !== undefined) return;
    const { left, right, element } = this.ledge;
    const wanted = this.along + (this.facing * distance) / (right - left || 1);
    this.along = clamp(wanted, 0, 1);
    if (wanted === this.along) return;
    const [x, y] = this.feet as Spot;
    const next = this.#terrain.ledges().find((ledge) => {
      const ahead = ((this.facing > 0 ? ledge.left : ledge.right) - x) * this.facing;
      const isNear = Math.max(ahead, Math.abs(ledge.y - y)) <= REACH * this.#height;
      return ledge.element !== element && ahead > 0 && isNear;
    });
    if (next) this.flyTo(next, [x, y], true);
    else this.turnRound();
  }

  hop(): void {
    if (this.ledge && this.isGrounded) this.flyTo(this.ledge, this.feet as Spot, true);
  }

  /** Falls to the ledge beneath a spot, or else goes to the nearest. */
  dropFrom(spot: Spot, ledges: readonly Ledge[] = this.#terrain.ledges()): void {
    const [x, y] = spot;
    const effort = (ledge: Ledge): number =>
      Math.abs(clamp(x, ledge.left, ledge.right) - x) +
      (ledge.y + this.#height / 2 < y ? 4 * (y - ledge.y) : Math.abs(ledge.y - y) / 20);
    const [nearest] = [...ledges].sort((a, b) => effort(a) - effort(b));
    this.carriedTo = undefined;
    if (nearest) this.flyTo(nearest, spot, nearest.y < y);
  }

  flyTo(ledge: Ledge, [x, y]: Spot, isLeap: boolean): void {
    const { left, right } = (this.ledge = ledge);
    this.along = right > left ? clamp((x - left) / (right - left), 0, 1) : 0.5;
    const offset = [x - lerp(left, right, this.along), y - ledge.y] as const;
    // A long way sideways takes a higher arc, or it would be crossed in a blink.
    const arc = Math.max(
      isLeap ? ARC * this.#height : 0,
      Math.abs(offset[0]) / 4 + Math.min(0, offset[1]),
    );
    const rise = Math.max(0, offset[1]) + arc;
    const speed = Math.sqrt(2 * GRAVITY * rise);
    const seconds = (speed + Math.sqrt(2 * GRAVITY * (rise - offset[1]))) / GRAVITY;
    this.#flight = seconds ? { offset, speed, seconds, elapsed: 0 } : undefined;
  }

  /** Is at once where it was going. */
  settle(): void {
    this.#flight = undefined;
  }
}
