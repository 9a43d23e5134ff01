/** Acts out what idle has chosen: a walking clip carries the pet along, and the pointer turns its head. */
import type { Random } from '../../../core/math/random.js';
import type { PlayerFrame, ShownClip } from '../idle/adapter.js';
import type { PageIdle } from '../idle/page-idle.js';
import { isInView, type Spot, type Terrain } from './ledges.js';
import type { Roles } from './roles.js';
import type { Walker } from './walker.js';

/** In its own heights: how near the pointer must be for it to stop and watch. */
const SIGHT = 3;
/** Seconds for which a pointer that has stopped holds its interest. */
const INTEREST = 4;
/** That a stroll goes back the way that it came. */
const TURN_CHANCE = 0.35;
/** Seconds for which its ledge may be out of view before it moves to one that is not. */
const PATIENCE = 0.7;

export interface Setting {
  readonly idle: PageIdle;
  readonly walker: Walker;
  readonly terrain: Terrain;
  readonly roles: Roles;
  readonly random: Random;
  readonly size: Spot;
  /** CSS pixels a second. */
  readonly speed: number;
}

export class Conduct {
  readonly #setting: Setting;
  #time: number;
  #pointer: { readonly spot: Spot; readonly time: number } | undefined;
  #unseenFor = 0;
  /** Whether it has been picked up, and has not landed since. */
  #isAloft = false;
  #isWatching: boolean;

  constructor(setting: Setting) {
    this.#setting = setting;
    this.#time = setting.idle.displayTime;
    this.#isWatching = setting.idle.params().watching === true;
  }

  /** With no intensity it answers a click or a drag, and does nothing unasked. */
  get #isCalm(): boolean {
    return !this.#setting.idle.intensityOf(0);
  }

  notice(spot: Spot | undefined): void {
    const { idle, roles } = this.#setting;
    this.#pointer = spot && { spot, time: this.#time };
    if (!this.#isPointerNear() || this.#isCalm || idle.paused) return;
    if (idle.isStill(0) && roles.wake) idle.interrupt(roles.wake);
    else idle.wake();
  }

  react(): void {
    const { idle, walker, roles } = this.#setting;
    if (idle.paused) return;
    const clip = roles.react ?? (this.#isCalm ? undefined : roles.rest);
    if (!roles.react && !this.#isCalm) walker.hop();
    if (clip) idle.interrupt(clip);
    else idle.wake();
  }

  carry(feet: Spot): void {
    const { idle, walker, roles } = this.#setting;
    if (!walker.carriedTo) idle.hold(roles.held ?? roles.fall ?? null);
    walker.carriedTo = feet;
    this.#isAloft = true;
  }

  drop(): void {
    const { idle, walker, roles } = this.#setting;
    if (walker.carriedTo) walker.dropFrom(walker.carriedTo);
    if (roles.fall) idle.hold(roles.fall);
  }

  /** Moves it on to the moment on display, and gives what its body is to show. */
  act({ layers: [body] }: PlayerFrame): ShownClip | undefined {
    const { idle, walker, roles, random, speed } = this.#setting;
    const seconds = Math.max(0, idle.displayTime - this.#time);
    this.#time = idle.displayTime;
    walker.advance(seconds);
    this.#stayInView(seconds);
    if (this.#isCalm) walker.settle();
    if (this.#isAloft && walker.isGrounded) this.#land();

    const isWalking = body?.cause !== undefined && body.clip === roles.walk;
    const isItsOwnIdea = body?.cause !== 'interrupt' && body?.cause !== 'hold';
    const hasRoom = walker.ledge !== undefined && walker.ledge.left < walker.ledge.right;
    const canWalk =
      hasRoom && !this.#isAloft && !(isItsOwnIdea && (this.#isCalm || this.#isWatching));
    this.#watch(isWalking && canWalk, body);
    if (isWalking && canWalk) {
      if (body.isNew && random.chance(TURN_CHANCE)) walker.turnRound();
      walker.walk(speed * seconds * idle.showing(0, 0).rate);
    }
    if (roles.turn && walker.turning !== undefined) {
      return { clip: roles.turn, time: walker.turning, isNew: !walker.turning, cause: 'loop' };
    }
    // It does not tread air, or walk on the spot.
    return isWalking && !canWalk ? this.#standing(body) : body;
  }

  #standing(walking: ShownClip): ShownClip {
    const { idle, roles } = this.#setting;
    const length = roles.rest && !this.#isCalm && idle.clips.get(roles.rest);
    const time = length ? this.#time % length : 0;
    return { clip: roles.rest ?? walking.clip, time, isNew: false, cause: 'rest' };
  }

  #land(): void {
    const { idle, roles } = this.#setting;
    this.#isAloft = false;
    idle.hold(null);
    if (roles.land) idle.interrupt(roles.land);
  }

  #isPointerNear(): boolean {
    const { walker, size } = this.#setting;
    const { feet } = walker;
    if (!feet || !this.#pointer || this.#time - this.#pointer.time > INTEREST) return false;
    const [x, y] = this.#pointer.spot;
    return Math.max(Math.abs(x - feet[0]), Math.abs(y - feet[1] + size[1] / 2)) < SIGHT * size[1];
  }

  /** It stops for a pointer that is near, and while it stands it turns toward one that moves anywhere. */
  #watch(isWalking: boolean, body: ShownClip | undefined): void {
    const { idle, walker, roles, size } = this.#setting;
    const isAlert = !this.#isCalm && !idle.isStill(0) && !idle.paused;
    const watching = isAlert && this.#isPointerNear();
    if (watching !== this.#isWatching) {
      idle.set({ params: { watching: (this.#isWatching = watching) } });
      if (watching && roles.look && body?.cause === 'rest') idle.interrupt(roles.look);
    }
    const { feet, facing, isGrounded } = walker;
    if (!isAlert || isWalking || !isGrounded || !feet || !this.#pointer) return;
    const behind = (feet[0] - this.#pointer.spot[0]) * facing;
    if (behind > size[0] / 2 && this.#time - this.#pointer.time < INTEREST) walker.turnRound();
  }

  /** Where it has a choice of ledges, it drops in on one that the visitor can see. */
  #stayInView(seconds: number): void {
    const { walker, terrain, random } = this.#setting;
    const { ledge, carriedTo } = walker;
    const isContent = carriedTo || (ledge && (this.#isCalm || isInView(ledge)));
    this.#unseenFor = isContent ? 0 : this.#unseenFor + seconds;
    if (this.#unseenFor < PATIENCE) return;
    this.#unseenFor = 0;
    const ledges = terrain.ledges();
    const next = ledges.find(isInView);
    if (next) walker.flyTo(next, [random.between(next.left, next.right), 0], false);
    else walker.ledge ??= ledges[0];
  }
}
