import { createModel } from '../../src/motion/create-model.js';
import { quaternionAt, store } from '../../src/core/math/quat.js';
import { ZERO, type Vec3 } from '../../src/core/math/vec3.js';
import type { ChainGoal } from '../../src/motion/ik/chains.js';
import { compileRules, type JointOptions } from '../../src/motion/ik/rules.js';
import { Rig } from '../../src/motion/rig.js';
import { Solver } from '../../src/motion/ik/solver.js';
import { ROTATION, STRIDE } from '../../src/motion/skeleton/pose.js';
import { ModelSpacePose } from '../../src/motion/skeleton/model-pose.js';
import { race, type Result } from '../measure.js';
import { closedChain, TUNINGS } from './closed-chain.js';
import { BONE, JOINTS, judge, makeTrials, type Contender } from './reach-trials.js';

/** With `joints`, each of them is limited so. */
function astir(joints?: JointOptions): Contender {
  const model = createModel({
    joints: Array.from({ length: JOINTS + 1 }, (_, at) =>
      at
        ? { name: `${at}`, parent: `${at - 1}`, translation: [0, BONE, 0] as const }
        : { name: '0' },
    ),
  });
  const { skeleton } = model;
  const limited = joints ? skeleton.joints.map((name) => [name, joints] as const) : [];
  const rules = compileRules(Rig.of(model), Object.fromEntries(limited));
  const posture = new ModelSpacePose(skeleton);
  const goals = (offset: Vec3): ChainGoal[] => [
    { top: 0, tip: { joint: JOINTS, offset: ZERO }, target: { joint: -1, offset } },
  ];
  const solver = new Solver(posture, new ModelSpacePose(skeleton), goals(ZERO), rules);
  return ({ pose, goal }) => {
    pose.forEach((rotation, joint) => store(rotation, posture.pose, joint * STRIDE + ROTATION));
    solver.solve(goals(goal));
    return () => pose.map((_, joint) => quaternionAt(posture.pose, joint * STRIDE + ROTATION));
  };
}

/** The fastest of its settings among those that reach the most goals, on trials of their own. */
function tunedPeer(): Contender {
  const practice = makeTrials(100, 1);
  const scored = TUNINGS.map(closedChain).map((contender) => ({
    contender,
    ...judge(contender, practice),
  }));
  const most = Math.max(...scored.map(({ reached }) => reached));
  const able = scored.filter(({ reached }) => reached === most).map(({ contender }) => contender);
  const jobs = able.map((contender, at) => [at, (): void => practice.forEach(contender)] as const);
  const times = Object.values(race(Object.fromEntries(jobs), 3, 0));
  return able[times.indexOf(Math.min(...times))];
}

export function raceSolvers(): Result[] {
  const trials = makeTrials(2000, 2);
  const [ours, theirs] = [astir(), tunedPeer()];
  // Every goal comes from a pose within these limits.
  const limited = astir({ cone: { degrees: 60, twist: [-70, 70] } });
  const [own, other] = [ours, theirs].map((contender) => judge(contender, trials));
  const times = race(
    {
      ours: () => trials.forEach(ours),
      limited: () => trials.forEach(limited),
      theirs: () => trials.forEach(theirs),
    },
    9,
    3,
  );
  const both = (a: number, b: number): Result['measured'] => ({ Astir: a, 'closed-chain-ik': b });
  const each = 1000 / trials.length;
  return [
    {
      name: '7-joint IK',
      measured: both(times.ours * each, times.theirs * each),
      unit: 'µs a solve',
      figure: times.theirs / times.ours,
      must: 10,
      aim: 40,
    },
    {
      name: '7-joint IK, a cone and a twist limit on each',
      measured: { Astir: times.limited * each, 'Astir, unlimited': times.ours * each },
      unit: 'µs a solve',
      figure: times.limited / times.ours,
      lowerIsBetter: true,
    },
    {
      name: '7-joint IK, goals within 1 mm per metre',
      measured: both(own.reached * 100, other.reached * 100),
      unit: '%',
      figure: own.reached * 100,
      figureUnit: '%',
      must: 99.9,
    },
    {
      name: '7-joint IK, change of pose',
      measured: both(own.change, other.change),
      unit: 'degrees a joint',
      figure: own.change / other.change,
      must: 1,
      lowerIsBetter: true,
    },
  ];
}
