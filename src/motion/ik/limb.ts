import { quat, rotate, type QuaternionOut } from '../../core/math/quat.js';
import {
  projectOnPlane,
  distance,
  dot,
  length,
  perpendicular,
  scaled,
  subtract,
  unit,
  UP,
  vec3,
  ZERO,
  type Vec3,
  type Vec3Out,
} from '../../core/math/vec3.js';
import type { Anatomy, Limb } from '../skeleton/anatomy.js';
import type { ModelSpacePose } from '../skeleton/model-pose.js';
import type { JointPoint } from './joint-point.js';
import { solveTwoBone, STRAIGHT, type Bend, type TwoBoneJob } from './two-bone.js';

/** Two bones, which need be no arm or leg. */
type BonePair = Omit<Limb, 'kind'> & Partial<Limb>;

/** As a share of its length: a limb that rests bent this far the other way is built so, like a bird's. */
const REVERSED = 0.08;

/** How far the middle joint sticks out at rest, as a share of the limb's length, and the limb's line. */
function restShape(rest: ModelSpacePose, { upper, middle, end }: BonePair): [Vec3, Vec3] {
  const [root, joint, tip] = [upper, middle, end].map((each) => rest.position(each));
  const line = unit(subtract(tip, root), UP);
  const reach = distance(root, joint) + distance(joint, tip);
  return [reach > 0 ? scaled(projectOnPlane(subtract(joint, root), line), 1 / reach) : ZERO, line];
}

/** How the middle joint goes as it bends, at rest: knees forward, elbows back, others as they rest. */
export function restBend({ forward, rest }: Anatomy, bones: BonePair): Bend {
  const [bulge, line] = restShape(rest, bones);
  if (bones.kind) {
    const usual = scaled(forward, bones.kind === 'leg' ? 1 : -1);
    return { way: dot(bulge, usual) < -REVERSED ? scaled(usual, -1) : usual, known: true };
  }
  const known = length(bulge) > STRAIGHT;
  return { way: known ? unit(bulge) : perpendicular(line), known };
}

export function bendOf(anatomy: Anatomy, posture: ModelSpacePose, bones: BonePair): Bend {
  const { way, known } = restBend(anatomy, bones);
  return { way: rotate(posture.turnFrom(anatomy.rest, bones.upper), way), known };
}

/** Moves the hand or foot of one limb, and keeps the way that it faces. */
export class LimbMover {
  readonly limb: Limb;
  /** Where the end is to be, and how it is to face, in model space. */
  readonly target: Vec3Out = vec3();
  readonly facing: QuaternionOut = quat();
  readonly #rest: ModelSpacePose;
  readonly #restWay: Vec3;
  readonly #turn = quat();
  readonly #way = vec3();
  readonly #job: TwoBoneJob;

  constructor(anatomy: Anatomy, limb: Limb) {
    const { way, known } = restBend(anatomy, limb);
    const { upper, middle, end } = limb;
    const tip: JointPoint = { joint: end, offset: ZERO };
    this.limb = limb;
    this.#rest = anatomy.rest;
    this.#restWay = way;
    this.#job = { upper, middle, tip, target: this.target, bend: { way: this.#way, known } };
  }

  /** Notes where the end is and how it faces. */
  hold(posture: ModelSpacePose): void {
    posture.rotation(this.limb.end, this.facing);
    posture.position(this.limb.end, this.target);
  }

  /** Bends the limb, so that its end is as it was held. */
  solve(posture: ModelSpacePose): void {
    rotate(posture.turnFrom(this.#rest, this.limb.upper, this.#turn), this.#restWay, this.#way);
    solveTwoBone(posture, this.#job);
    posture.orient(this.limb.end, this.facing);
  }
}
