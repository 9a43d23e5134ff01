import { fromDegrees } from '../../src/core/math/quat.js';
import { scaled, vectorAt } from '../../src/core/math/vec3.js';
import { BONE, JOINTS, type Contender } from './reach-trials.js';

/** The little of closed-chain-ik that is used. Its own declarations do not match its code. */
interface Frame {
  dofValues: Float32Array;
  addChild(child: Frame): void;
  makeClosure(child: Frame): void;
  setPosition(...position: number[]): void;
  setDoF(...freedoms: number[]): void;
  setGoalDoF(...freedoms: number[]): void;
  setDoFValues(...values: number[]): void;
  setRestPoseValues(...values: number[]): void;
}
type Library = Record<'Link' | 'Joint' | 'Goal', new () => Frame> & {
  Solver: new (roots: Frame[]) => { solve(): unknown };
};

const path = 'closed-chain-ik/src/core/index.js';
const { Link, Joint, Goal, Solver } = (await import(path)) as Library;
const [POSITION, EULER] = [
  [0, 1, 2],
  [3, 4, 5],
];
const RADIANS = Math.PI / 180;

export interface Tuning {
  readonly dampingFactor: number;
  readonly translationErrorClamp: number;
  readonly restPoseFactor: number;
}

export const TUNINGS: readonly Tuning[] = [0.001, 0.01, 0.05].flatMap((dampingFactor) =>
  [0.1, 0.25, 0.5, 1].flatMap((translationErrorClamp) =>
    [0, 0.1].map((restPoseFactor) => ({ dampingFactor, translationErrorClamp, restPoseFactor })),
  ),
);

export function closedChain(tuning: Tuning): Contender {
  const root = new Link();
  let link = root;
  const joints = Array.from({ length: JOINTS }, () => {
    const [joint, next] = [new Joint(), new Link()];
    joint.setDoF(...EULER);
    link.addChild(joint);
    joint.addChild(next);
    next.setPosition(0, BONE, 0);
    link = next;
    return Object.assign(joint, { restPoseSet: tuning.restPoseFactor > 0 });
  });
  const goal = new Goal();
  goal.setGoalDoF(...POSITION);
  goal.makeClosure(link);
  const solver = Object.assign(new Solver([root, goal]), tuning, {
    maxIterations: 200,
    translationConvergeThreshold: 0.99e-3,
    stallThreshold: 1e-7,
    divergeThreshold: 10,
  });
  return (trial) => {
    joints.forEach((joint, at) => {
      const radians = scaled(trial.degrees[at], RADIANS);
      joint.setDoFValues(...radians);
      if (joint.restPoseSet) joint.setRestPoseValues(...radians);
    });
    goal.setPosition(...trial.goal);
    solver.solve();
    return () =>
      joints.map(({ dofValues }) => fromDegrees(scaled(vectorAt(dofValues, 3), 1 / RADIANS)));
  };
}
