import * as v from 'valibot';
import { AstirError, quote } from '../../../core/error.js';
import { parseOptions } from '../../../core/options.js';
import { named, number, object, point, text, type Schema } from '../../../core/schema.js';
import type { InputHandler } from '../../../core/system.js';
import type { Animator } from '../../../motion/animator.js';
import { vector } from '../../../motion/geometry/schema.js';
import { goalEntries } from '../../../motion/ik/goal.js';
import { fixedTargetSchema } from '../../../motion/ik/target.js';
import { LOOK_FADE } from '../../../motion/options.js';
import { findJoint, isWithin } from '../../../motion/skeleton/skeleton.js';
import { ACTION, GESTURE, POSTURE } from './layers.js';
import type { Course } from './steering.js';
import type { Targets } from './targets.js';

/** What one copy has been told. */
export interface Orders extends Course {
  /** The joints whose goals came as inputs, and −1 for the gaze. They overrule the scene's. */
  busy: number[];
}

export interface Copy {
  readonly animator: Animator;
  orders: Orders;
}

export interface Cast {
  readonly fade: number;
  readonly targets: Targets;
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

function reach({ animator, orders }: Copy, { joint: name, to, ...goal }: ReachOrder): void {
  const { skeleton, anatomy } = animator.setup.rig;
  const joint = findJoint(skeleton, name, { path: ['joint'] });
  const spine = skeleton.roles.get('spine') ?? Infinity;
  const isHand =
    anatomy.limbs.some(({ end }) => end === joint) && isWithin(skeleton.parents, joint, spine);
  // A hand may lean from the spine, unless the goal has a pole, which only two bones take.
  const from = isHand && !goal.pole ? skeleton.joints[spine] : undefined;
  if (to) animator.reaching.reach(joint, { from, fade: 0.5, ...goal, to });
  else animator.reaching.release(joint, goal.fade ?? 0.5);
  orders.busy = [...orders.busy.filter((other) => other !== joint), ...(to ? [joint] : [])];
}

function takePosture(
  { player, params, setup }: Animator,
  weights: Readonly<Record<string, number>>,
): void {
  for (const name of Object.keys(weights)) setup.repertoire.compile(name, [name]);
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

export function createInputs(cast: Cast): Record<string, InputHandler> {
  const cue = { fade: cast.fade, transition: 'crossfade', rate: 1 } as const;
  const handle =
    <T>(
      schema: Schema<unknown, T>,
      apply: (copy: Copy, value: T, index: number) => void,
    ): InputHandler =>
    (value, index) => {
      const parsed = parseOptions(schema, value ?? null);
      cast.select(index).forEach((copy, at) => apply(copy, parsed, index ?? at));
    };
  const reachInput = handle(reachSchema, (copy, order, index) => {
    reach(copy, order);
    if (!order.to) cast.targets.aim(copy.animator, index, true, copy.orders.busy);
  });
  const letGo = handle(v.null(), (copy, _, index) => {
    const { joints } = copy.animator.setup.rig.skeleton;
    for (const joint of copy.orders.busy)
      if (joint >= 0) reachInput({ joint: joints[joint], to: null }, index);
  });
  return {
    play: handle(v.nullable(text()), ({ animator: { player } }, move) => {
      if (move === null) player.stop({ ...cue, layer: ACTION });
      else if (player.find(ACTION)?.current?.move !== move)
        player.play(move, { ...cue, layer: ACTION, ending: 'loop' });
    }),
    gesture: handle(text(), ({ animator }, move) =>
      animator.player.play(move, { ...cue, layer: GESTURE, ending: 'leave' }),
    ),
    speed: handle(v.nullable(number(0)), ({ orders }, speed) => (orders.speed = speed)),
    face: handle(v.nullable(vector()), ({ orders }, face) => (orders.face = face)),
    posture: handle(named(number(0, 1)), ({ animator }, weights) => takePosture(animator, weights)),
    lookAt: handle(v.nullable(target), ({ animator, orders }, at, index) => {
      animator.looking.lookAt(at, 1, LOOK_FADE);
      const wasBusy = orders.busy.includes(-1);
      orders.busy = [...orders.busy.filter((other) => other !== -1), ...(at ? [-1] : [])];
      if (!at && wasBusy) cast.targets.aim(animator, index, true, orders.busy);
    }),
    reach(value, index): void {
      if (value === null || value === undefined) letGo(null, index);
      else if (typeof value === 'object')
        reachInput(Array.isArray(value) ? { to: value } : value, index);
      else
        throw new AstirError(
          'invalid-option',
          `found ${quote(value)}, expected a point, a goal or null`,
        );
    },
    intensity: handle(number(0, 1), ({ animator }, intensity) => (animator.intensity = intensity)),
    // Every system hears of every parameter, so those that are not numbers are someone else's.
    params: handle(named(v.unknown()), ({ animator }, params) => {
      for (const [name, value] of Object.entries(params))
        if (v.is(number(), value)) animator.params.set(name, value, false);
    }),
    pointer(value): void {
      const at = parseOptions(v.nullable(point()), value ?? null);
      cast.targets.pointer = at && [at[0], at[1], at[2] ?? 0];
    },
  };
}
