import * as v from 'valibot';
import { AstirError, quote } from '../../../core/error.js';
import { parseOptions } from '../../../core/options/parse.js';
import { named, number, object, point, text, type Schema } from '../../../core/options/schema.js';
import type { Commit, InputHandler } from '../../../core/sim/system.js';
import type { Animator } from '../../../motion/animator.js';
import { vector } from '../../../motion/geometry/schema.js';
import { bonesFor, goalEntries } from '../../../motion/ik/goal.js';
import { fixedTargetSchema, toJointPoint } from '../../../motion/ik/target.js';
import { FACE_FADE } from '../../../motion/face/face.js';
import { fixedSpeechSchema } from '../../../motion/face/speech.js';
import { expressSchema, LOOK_FADE } from '../../../motion/options.js';
import { GAZE_KEY, goalKey } from '../../../motion/save/refit.js';
import { findJoint, isWithin } from '../../../motion/skeleton/skeleton.js';
import type { SceneGoals } from './goals.js';
import { ACTION, GESTURE, POSTURE } from './layers.js';
import type { Course } from './steering.js';

/** What one copy has been told. */
export interface Orders extends Course {
  /** The keys of the goals, and of the gaze, that came as inputs. They overrule the scene's. */
  busy: string[];
}

export interface Copy {
  readonly animator: Animator;
  readonly orders: Orders;
}

export interface Cast {
  readonly fade: number;
  readonly goals: SceneGoals;
  /** One copy, or with no index all of them. */
  select(index: number | undefined): readonly Copy[];
}

const target = fixedTargetSchema();
const reachSchema = object({
  joint: v.optional(text(), 'rightHand'),
  ...goalEntries(target),
  to: v.nullable(target),
});
type ReachOrder = v.InferOutput<typeof reachSchema>;

function setBusy(orders: Orders, key: string, isBusy: boolean): void {
  orders.busy = [...orders.busy.filter((other) => other !== key), ...(isBusy ? [key] : [])];
}

/** Checks an order against the skeleton, which all copies share, and returns what gives it to one. */
function prepareReach(
  { setup, placement }: Animator,
  { joint: name, to, ...options }: ReachOrder,
): (copy: Copy) => void {
  const { skeleton, anatomy } = setup.rig;
  const joint = findJoint(skeleton, name, { path: ['joint'] });
  const spine = skeleton.roles.get('spine') ?? Infinity;
  const isHand =
    anatomy.limbs.some(({ end }) => end === joint) && isWithin(skeleton.parents, joint, spine);
  // A hand may lean from the spine, unless the goal has a pole, which only two bones take.
  const from = isHand && !options.pole ? skeleton.joints[spine] : undefined;
  const goal = to && { from, fade: 0.5, ...options, to };
  if (goal) {
    bonesFor(setup.rig, setup.rules, joint, goal);
    toJointPoint(setup.rig, placement, goal.to, ['to']);
    if (goal.pole) toJointPoint(setup.rig, placement, goal.pole, ['pole']);
  }
  return ({ animator, orders }) => {
    if (goal) animator.goals.reach(joint, goal);
    else animator.goals.release(joint, options.fade ?? 0.5);
    setBusy(orders, goalKey(skeleton.joints[joint]), Boolean(goal));
  };
}

function takePosture(
  { player, params }: Animator,
  weights: Readonly<Record<string, number>>,
): void {
  for (const [clip, weight] of Object.entries(weights)) {
    const layer = POSTURE + clip;
    params.set(layer, weight, false);
    if (player.find(layer)) continue;
    player.play(
      { clip, additive: true, weight: layer },
      { layer, fade: 0, transition: 'crossfade', ending: 'loop', rate: 1 },
    );
  }
}

/** What an input does to one copy. */
type Apply = (copy: Copy, index: number) => void;

export function createInputs(cast: Cast): Record<string, InputHandler> {
  const cue = { fade: cast.fade, transition: 'crossfade', rate: 1 } as const;
  /** `prepare` checks the value against any one copy. */
  const handle =
    <T>(schema: Schema<unknown, T>, prepare: (value: T, sample: Animator) => Apply): InputHandler =>
    (value, index) => {
      const parsed = parseOptions(schema, value ?? null);
      const copies = cast.select(index);
      if (!copies.length) return undefined;
      const apply = prepare(parsed, copies[0].animator);
      return () => copies.forEach((copy, at) => apply(copy, index ?? at));
    };
  const reach = (order: ReachOrder, sample: Animator): Apply => {
    const give = prepareReach(sample, order);
    return (copy, index) => {
      give(copy);
      if (!order.to) cast.goals.aim(copy.animator, index, true, copy.orders.busy);
    };
  };
  const reachInput = handle(reachSchema, reach);
  const letGo = handle(v.null(), (_, sample) => (copy, index) => {
    const { joints } = sample.setup.rig.skeleton;
    for (const { joint } of copy.animator.goals.holds) {
      if (copy.orders.busy.includes(goalKey(joints[joint])))
        reach({ joint: joints[joint], to: null }, sample)(copy, index);
    }
  });
  return {
    play: handle(v.nullable(text()), (move, { setup }) => {
      if (move !== null) setup.library.compile(move, []);
      return ({ animator: { player } }) => {
        if (move === null) player.stop({ ...cue, layer: ACTION });
        else if (player.find(ACTION)?.current?.move !== move)
          player.play(move, { ...cue, layer: ACTION, ending: 'loop' });
      };
    }),
    gesture: handle(text(), (move, { setup }) => {
      setup.library.compile(move, []);
      return ({ animator }) =>
        animator.player.play(move, { ...cue, layer: GESTURE, ending: 'leave' });
    }),
    speed: handle(
      v.nullable(number(0)),
      (speed) =>
        ({ orders }) =>
          (orders.speed = speed),
    ),
    face: handle(
      v.nullable(vector()),
      (face) =>
        ({ orders }) =>
          (orders.face = face),
    ),
    posture: handle(named(number(0, 1)), (weights, { setup }) => {
      for (const name of Object.keys(weights)) setup.library.compile(name, [name]);
      return ({ animator }) => takePosture(animator, weights);
    }),
    lookAt: handle(v.nullable(target), (at, sample) => {
      if (at) sample.gaze.check(at);
      return ({ animator, orders }, index) => {
        animator.gaze.lookAt(at, 1, LOOK_FADE);
        const wasBusy = orders.busy.includes(GAZE_KEY);
        setBusy(orders, GAZE_KEY, Boolean(at));
        if (!at && wasBusy) cast.goals.aim(animator, index, true, orders.busy);
      };
    }),
    reach(value, index): Commit | undefined {
      if (value === null || value === undefined) return letGo(null, index);
      if (typeof value === 'object')
        return reachInput(Array.isArray(value) ? { to: value } : value, index);
      const reason = `found ${quote(value)}, expected a point, a goal or null`;
      throw new AstirError('invalid-option', reason);
    },
    express: handle(v.nullable(expressSchema()), (expression, { face, setup }) => {
      face.check(expression ?? {});
      return ({ animator }) =>
        animator.face.express(expression ?? setup.options.express ?? null, FACE_FADE);
    }),
    speak: handle(v.nullable(fixedSpeechSchema()), (speech, { face }) => {
      face.checkMouth();
      return ({ animator }) => animator.face.speak(speech);
    }),
    intensity: handle(
      number(0, 1),
      (intensity) =>
        ({ animator }) =>
          (animator.intensity = intensity),
    ),
    // Every system hears of every parameter, so those that are not numbers are someone else's.
    params: handle(named(v.unknown()), (params) => ({ animator }) => {
      for (const [name, value] of Object.entries(params))
        if (v.is(number(), value)) animator.params.set(name, value, false);
    }),
    pointer(value): Commit {
      const at = parseOptions(v.nullable(point()), value ?? null);
      return () => (cast.goals.targets.pointer = at && [at[0], at[1], at[2] ?? 0]);
    },
  };
}
