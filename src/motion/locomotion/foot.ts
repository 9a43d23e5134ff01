/**
 * Foot locking. A foot is either down, and pinned at its heel or its toe, or on its way to a
 * foothold. The clips time its steps while they walk; otherwise it steps when it is left behind.
 */
import { aboutAxis, multiply, quat, rotate, wrapAngle } from '../../core/math/quat.js';
import { clamp, cos, hypot, lerp, sin, smoothstep } from '../../core/math/scalar.js';
import { UP, vec3, type Vec3, type Vec3Out } from '../../core/math/vec3.js';
import { LimbMover } from '../ik/limb.js';
import type { Rig } from '../rig.js';
import type { ModelSpacePose } from '../skeleton/model-pose.js';
import type { FootGait, Gait } from './gait.js';
import { clearance, type Leg } from './legs.js';
import { Foothold, HEEL, TIP, type Terrain } from './terrain.js';
import type { Travel } from './travel.js';

/** In the world. */
export interface FootState {
  /** The ankle, and from there to the toe. */
  x: number;
  z: number;
  toeX: number;
  toeZ: number;
  /** Where the clips had the ankle. */
  wantedX: number;
  wantedZ: number;
  /** The body's yaw at which the foot would lie as it does. */
  yaw: number;
  /** The height and slope of what it stands on, or passes over. */
  floor: number;
  slopeX: number;
  slopeZ: number;
  /** Where the ankle came down, or is to. */
  holdX: number;
  holdZ: number;
  /** From 0 to 1 through a step, which takes `seconds`. At 1 it is down, and has been for `seconds`. */
  progress: number;
  seconds: number;
  /** Whether it has taken the step that the clips are in. */
  hasStepped: boolean;
  /** Whether the clips time this step, and whether it goes to another tread. */
  isTimed: boolean;
  climbs: boolean;
}

/** Below this share of walking in the pose, the clips do not time any steps. */
export const WALKING = 0.03;
/** Seconds: of a step of its own, and the least and most of one that the clips time. */
const OWN_STEP = 0.34;
const MIN_STEP = 0.2;
const MAX_STEP = 1.2;
/** Radians that a foot may be turned from the body before it swivels on its toe. */
const MAX_SWIVEL = 0.85;
/** Radians that a step may lead a turn by. */
const MAX_LEAD = 0.55;
/** In leg lengths: the least that a step lifts, and the fastest that a foot rises, each second. */
const MIN_LIFT = 0.06;
const MAX_RISE = 5;
/** The share of a step after which it keeps to the tread that it has chosen. */
const COMMITTED = 0.65;

/** The share of what is left of an eased move that is made between two points of its progress. */
function shareBetween(from: number, to: number): number {
  const left = 1 - smoothstep(from);
  return left > 1e-9 ? 1 - (1 - smoothstep(to)) / left : 1;
}

export class Foot {
  readonly leg: Leg;
  readonly mover: LimbMover;
  readonly timing: FootGait;
  // prettier-ignore
  state: FootState = {
    x: 0, z: 0, toeX: 0, toeZ: 0, wantedX: 0, wantedZ: 0, yaw: 0, floor: 0, slopeX: 0, slopeZ: 0,
    holdX: 0, holdZ: 0, progress: 1, seconds: 0, hasStepped: false, isTimed: false, climbs: false,
  };
  /** In model space: the ankle as the clips have it, and from there to the toe. */
  readonly posed: Vec3Out = vec3();
  readonly sole: Vec3Out = vec3();
  /** Model units: the ankle's height over its floor. */
  height = 0;
  /** How far it is from where the clips have it: in leg lengths, with a share for its turn. */
  strain = 0;
  /** How far the clips have lifted it, in model units. */
  #lift = 0;
  /** In the world: where the clips have the ankle, once their stride is warped. */
  #wantedX = 0;
  #wantedZ = 0;
  readonly #forward: Vec3;
  readonly #gait: Gait;
  readonly #travel: Travel;
  readonly #terrain: Terrain | undefined;
  readonly #hold = new Foothold();
  readonly #place = vec3();
  readonly #turn = quat();

  constructor(rig: Rig, index: number, gait: Gait, travel: Travel, terrain: Terrain | undefined) {
    this.leg = rig.legs[index];
    this.mover = new LimbMover(rig.anatomy, this.leg);
    this.timing = gait.feet[index];
    this.#forward = rig.anatomy.forward;
    this.#gait = gait;
    this.#travel = travel;
    this.#terrain = terrain;
  }

  get isDown(): boolean {
    return this.state.progress === 1;
  }

  /** Whether the clips have it in the air. */
  get isDue(): boolean {
    return this.#gait.walking > WALKING && Math.abs(this.timing.since) < this.timing.half;
  }

  /** Notes how the clips have it, before anything else changes the pose. */
  observe(posture: ModelSpacePose): void {
    const { posed, sole, leg, mover } = this;
    posture.position(leg.end, posed);
    rotate(posture.rotation(leg.end, mover.facing), leg.sole, sole);
    this.#lift = clearance(leg, posed[1], posed[1] + sole[1]) - this.timing.floor;
  }

  /** Puts it where the clips have it. */
  restart(): void {
    const { state, timing } = this;
    const body = this.#travel.state;
    this.#want();
    state.x = state.holdX = state.wantedX = this.#wantedX;
    state.z = state.holdZ = state.wantedZ = this.#wantedZ;
    state.yaw = body.yaw;
    state.hasStepped = state.isTimed = this.isDue;
    state.climbs = false;
    state.progress = this.isDue ? (timing.since + timing.half) / (2 * timing.half) : 1;
    state.seconds = OWN_STEP;
    const hold = this.#fit(state.x, state.z, body.yaw, false);
    state.floor = hold.y;
    state.slopeX = hold.slopeX;
    state.slopeZ = hold.slopeZ;
    this.#turnSole();
    this.#rise();
  }

  /** Takes in how the body has moved. */
  prepare(): void {
    const { state } = this;
    const { beltX, beltZ, rise, leg, state: body } = this.#travel;
    state.x -= beltX;
    state.z -= beltZ;
    state.holdX -= beltX;
    state.holdZ -= beltZ;
    state.wantedX -= beltX;
    state.wantedZ -= beltZ;
    if (!this.#terrain) state.floor += rise;
    if (!this.isDue) state.hasStepped = false;
    this.#want();
    const turn = wrapAngle(state.yaw - body.yaw - body.twist);
    state.yaw = body.yaw + body.twist + turn;
    this.strain = hypot(state.x - this.#wantedX, state.z - this.#wantedZ) / leg;
    this.strain += 0.15 * Math.abs(turn);
  }

  lift(): void {
    const { state } = this;
    state.progress = 0;
    state.seconds = OWN_STEP / (1 + 0.08 * Math.min(5, Math.abs(this.#travel.state.turning)));
    state.isTimed = state.climbs = false;
  }

  update(seconds: number): void {
    const { state } = this;
    const loose = this.#gait.free * this.#gait.free;
    state.holdX = lerp(state.holdX, this.#wantedX, loose);
    state.holdZ = lerp(state.holdZ, this.#wantedZ, loose);
    if (this.isDown) this.#stand(seconds);
    else this.#swing(seconds);
    const body = this.#travel.state;
    state.x = lerp(state.x, this.#wantedX, loose);
    state.z = lerp(state.z, this.#wantedZ, loose);
    state.yaw = lerp(state.yaw, body.yaw + body.twist, loose);
    state.wantedX = this.#wantedX;
    state.wantedZ = this.#wantedZ;
    this.#rise();
    if (this.#terrain && !this.isDown) this.#clear(this.#terrain, seconds);
  }

  /** Turns the foot that `mover` holds about the vertical, by some radians. */
  swivel(radians: number): void {
    const { facing } = this.mover;
    multiply(aboutAxis(UP, radians, this.#turn), facing, facing);
  }

  #want(): void {
    const { cosine, sine, state: body } = this.#travel;
    const place = this.#place;
    place[0] = this.posed[0];
    place[2] = this.posed[2];
    this.#warp();
    this.#wantedX = body.x + (cosine * place[0] + sine * place[2]) * body.scale;
    this.#wantedZ = body.z + (cosine * place[2] - sine * place[0]) * body.scale;
  }

  /** Stretches and turns the stride that `#place` is a point of. */
  #warp(): void {
    const { alongX, alongZ, twistCosine, twistSine, state: body } = this.#travel;
    const { meanX, meanZ, squareX, squareZ } = this.timing;
    const place = this.#place;
    const ahead = (place[0] - meanX) * alongX + (place[2] - meanZ) * alongZ;
    const x = place[0] - ahead * alongX + squareX;
    const z = place[2] - ahead * alongZ + squareZ;
    place[0] = twistCosine * x + twistSine * z + ahead * (alongX + body.warpX);
    place[2] = twistCosine * z - twistSine * x + ahead * (alongZ + body.warpZ);
  }

  #turnSole(): void {
    const { state, sole } = this;
    const { scale } = this.#travel.state;
    const cosine = cos(state.yaw) * scale;
    const sine = sin(state.yaw) * scale;
    state.toeX = cosine * sole[0] + sine * sole[2];
    state.toeZ = cosine * sole[2] - sine * sole[0];
  }

  #stand(seconds: number): void {
    const { state, leg } = this;
    const { state: body, leg: length } = this.#travel;
    const { toeX, toeZ, yaw } = state;
    const facing = body.yaw + body.twist;
    state.seconds = Math.min(MAX_STEP, state.seconds + seconds);
    state.yaw = clamp(yaw, facing - MAX_SWIVEL, facing + MAX_SWIVEL);
    this.#turnSole();
    if (state.yaw !== yaw || -this.sole[1] > leg.soleDrop - 0.05 * leg.soleLength) {
      state.x += toeX - state.toeX;
      state.z += toeZ - state.toeZ;
    }
    if (!this.#terrain) return;
    // The ground itself may move, as a lift does.
    const hold = this.#fit(state.holdX, state.holdZ, state.yaw, false);
    const most = MAX_RISE * length * seconds;
    const easing = seconds / (seconds + 0.05);
    state.floor = clamp(hold.y, state.floor - most, state.floor + most);
    state.slopeX += (hold.slopeX - state.slopeX) * easing;
    state.slopeZ += (hold.slopeZ - state.slopeZ) * easing;
  }

  #swing(seconds: number): void {
    const { state, timing } = this;
    const { walking, rate } = this.#gait;
    const { state: body, leg } = this.#travel;
    const from = state.progress;
    if (this.isDue && rate !== 0 && (state.isTimed || from < 0.5)) {
      const left = (timing.half - timing.since) / Math.abs(rate) + seconds;
      const longest = lerp(OWN_STEP, MAX_STEP, Math.min(1, 2.5 * walking));
      state.seconds = clamp(left / (1 - from), MIN_STEP, longest);
      state.hasStepped = state.isTimed = true;
    }
    const { isTimed } = state;
    const to = (state.progress = Math.min(1, from + seconds / state.seconds));
    const left = (1 - to) * state.seconds;
    const lead = clamp(body.turning * (left + 0.15), -MAX_LEAD, MAX_LEAD);
    const hold = this.#aim(left, body.yaw + lead, isTimed);
    const climb = hold.y - state.floor;
    state.climbs ||= hold.isLevel && from < COMMITTED && Math.abs(climb) > 0.08 * leg;

    // It follows the clips' own path as far as they walk, and otherwise goes straight to its hold.
    const share = shareBetween(from, to);
    const onward =
      state.climbs && climb > 0 ? shareBetween(from * 1.15 - 0.15, to * 1.15 - 0.15) : share;
    const styled = isTimed && !state.climbs ? smoothstep(walking) : 0;
    const running = smoothstep((timing.half - 0.23) / 0.06);
    const rejoin = Math.max(
      shareBetween(from / 0.8, to / 0.8),
      (running * seconds) / (seconds + 0.08),
    );
    const styledX = this.#wantedX + lerp(state.x - state.wantedX, this.#place[0], rejoin);
    const styledZ = this.#wantedZ + lerp(state.z - state.wantedZ, this.#place[2], rejoin);
    const byX = lerp(lerp(state.x, hold.x, onward), styledX, styled) - state.x;
    const byZ = lerp(lerp(state.z, hold.z, onward), styledZ, styled) - state.z;
    const { toeX, toeZ } = state;
    const facing = body.yaw + body.twist;
    state.yaw = lerp(state.yaw, facing + lead, share);
    state.yaw = clamp(state.yaw, facing - MAX_SWIVEL, facing + MAX_SWIVEL);
    this.#turnSole();
    const fastest = (2.4 * leg + 2.2 * hypot(body.velocityX, body.velocityZ)) * seconds;
    const toeMoves = hypot(byX + state.toeX - toeX, byZ + state.toeZ - toeZ);
    const allowed = fastest / Math.max(fastest, hypot(byX, byZ), toeMoves);
    state.x += byX * allowed;
    state.z += byZ * allowed;

    // It goes up before it goes on, and on before it goes down.
    let rising = share;
    if (state.climbs && climb > 0) rising = shareBetween(from / 0.65, to / 0.65);
    else if (state.climbs) rising = shareBetween((from - 0.3) / 0.7, (to - 0.3) / 0.7);
    state.floor += clamp(climb * rising, -MAX_RISE * leg * seconds, MAX_RISE * leg * seconds);
    state.slopeX = lerp(state.slopeX, hold.slopeX, share);
    state.slopeZ = lerp(state.slopeZ, hold.slopeZ, share);
    if (to < 1) return;
    state.seconds = 0;
    state.holdX = state.x;
    state.holdZ = state.z;
  }

  /** Where it is to land in `left` seconds. `#place` is left with how far the ground moved that. */
  #aim(left: number, yaw: number, isTimed: boolean): Foothold {
    const { state, timing } = this;
    const body = this.#travel.state;
    const place = this.#place;
    if (state.climbs && state.progress > COMMITTED)
      return this.#fit(state.holdX, state.holdZ, yaw + body.twist, false);
    place[0] = isTimed ? timing.landX : timing.meanX;
    place[2] = isTimed ? timing.landZ : timing.meanZ;
    this.#warp();
    const cosine = cos(yaw) * body.scale;
    const sine = sin(yaw) * body.scale;
    const ahead = isTimed ? left : left + 0.15;
    const x = body.x + body.velocityX * ahead + cosine * place[0] + sine * place[2];
    const z = body.z + body.velocityZ * ahead + cosine * place[2] - sine * place[0];
    const hold = this.#fit(x, z, yaw + body.twist, true);
    if (hold.riser) body.riser = hold.riser;
    place[0] = (state.holdX = hold.x) - x;
    place[2] = (state.holdZ = hold.z) - z;
    return hold;
  }

  #fit(x: number, z: number, yaw: number, mayMove: boolean): Foothold {
    const hold = this.#hold;
    hold.x = x;
    hold.z = z;
    hold.y = this.#travel.state.y;
    if (!this.#terrain) return hold;
    const forward = this.#forward;
    const cosine = cos(yaw);
    const sine = sin(yaw);
    hold.aheadX = cosine * forward[0] + sine * forward[2];
    hold.aheadZ = cosine * forward[2] - sine * forward[0];
    const sole = Math.max(this.leg.soleLength, 0.08 * this.leg.length);
    this.#terrain.fit(hold, sole * this.#travel.state.scale, mayMove);
    return hold;
  }

  /** A foot that is down is on its floor, and one in the air lifts enough not to shuffle. */
  #rise(): void {
    const { progress } = this.state;
    const lift = this.#lift;
    const arc = 4 * progress * (1 - progress);
    // On stairs, most of the lift comes from the treads.
    const kept = 1 - 0.65 * smoothstep(Math.abs(this.#travel.state.grade) / 0.5);
    const own = kept * lift * smoothstep(progress / 0.15) * smoothstep((1 - progress) / 0.15);
    const stepping = Math.max(own, MIN_LIFT * this.leg.length * arc * (0.5 + 0.5 * arc));
    this.height = this.posed[1] - lift + lerp(stepping, lift, this.#gait.free);
  }

  /** Lifts its heel and tip over whatever they would go through. */
  #clear(terrain: Terrain, seconds: number): void {
    const { state, leg } = this;
    const { x, z, toeX, toeZ } = state;
    const { state: body, leg: length } = this.#travel;
    const over = this.height - leg.ankle[1] - this.timing.floor;
    const tipOver = Math.max(0, over + this.sole[1] + leg.soleDrop) * body.scale;
    const tilt = state.slopeX * toeX + state.slopeZ * toeZ;
    const least = Math.max(
      terrain.at(x + TIP * toeX, z + TIP * toeZ) - TIP * tilt - tipOver,
      terrain.at(x - HEEL * toeX, z - HEEL * toeZ) + HEEL * tilt - over * body.scale,
    );
    state.floor = clamp(least, state.floor, state.floor + MAX_RISE * length * seconds);
  }
}
