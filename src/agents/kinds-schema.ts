import * as v from 'valibot';
import { described, flag, list, named, number, object, oneOf } from '../core/options/schema.js';
import { point, positive, range, text, whole, type Schema } from '../core/options/schema.js';
import { MOOD_AXES, TRAITS } from './emotion/names.js';
import type { AgentOptions, ObjectOptions } from './kinds.js';
import { amounts, behaviourSchema, factValues, key, leanings } from './select/behaviour-schema.js';
import { CURVES } from './select/curve.js';

type Entries<Options> = { readonly [name in keyof Options]-?: v.GenericSchema };

const MAX_SLOTS = 1000;

const degrees = number(-360, 360);
const pairOf = (item: Schema<number>, expected: string): Schema<number[]> =>
  v.pipe(v.array(item, expected), v.length(2, expected));

const curvePoints = v.pipe(
  v.array(pairOf(number(0, 1), 'a point [level, urgency]')),
  v.minLength(2, 'at least two points'),
  v.check(
    (points) => points.every(([level], at) => !at || !(level <= points[at - 1][0])),
    'points in order of rising level',
  ),
);

const need = object({
  seconds: key('Seconds to rise from 0 to 1. Each agent draws its own.', range(positive())),
  start: key('The level at first, from 0 to 1.', range(number(0, 1))),
  curve: key(
    'How the level becomes urgency: a name, or [level, urgency] points.',
    v.union([oneOf(CURVES), curvePoints], `${CURVES.join(', ')} or a list of points`),
  ),
  critical: key('From this level it is an emergency.', number(0, 1)),
  weight: key('Multiplies its urgency. A heavier emergency interrupts a lighter.', positive(100)),
  mood: key(
    'Its pull on the mood at full urgency.',
    object(Object.fromEntries(MOOD_AXES.map((axis) => [axis, v.optional(number(-2, 2))]))),
  ),
});

export const appraisalSchema = object({
  affects: described('For each need or goal, how much it is helped, from -1 to 1.', amounts()),
  likelihood: key('Below 1 it is a prospect, and stirs hope or fear.', number(0, 1)),
  deliberate: key('Whether another agent meant it: it stirs gratitude or anger.', flag()),
});

/** The keys that can change while agents run. */
export const liveEntries = {
  speed: key('World units a second. Each agent draws its own.', range(positive())),
  sight: key(
    'How far and how wide it sees. Walls block it.',
    object({
      radius: key('World units. By default, 8 cells.', number(0)),
      degrees: key('The whole angle of its view. By default, 140.', number(0, 360)),
    }),
  ),
  hearing: key('Multiplies how far sounds carry to it. 0 is deaf.', number(0, 10)),
};

export const agentEntries = {
  ...liveEntries,
  radius: key('Of its body, in world units. By default, 0.3 cells.', positive()),
  facing: key('Degrees at first, from +x toward +y (in 3D, +z).', degrees),
  memory: key(
    'How long and how much it remembers.',
    object({
      seconds: key('For objects. By default, 600.', positive()),
      fleeting: key('Seconds, for agents, sounds and the pointer. By default, 8.', positive()),
      capacity: key('How many of each kind. By default, 8.', whole(1, 1000)),
    }),
  ),
  knows: key('Kinds of object whose nearest it knows of from the start.', list(text())),
  owns: key('Kinds of object of which each is dealt one of its own.', list(text())),
  needs: key(
    'Its drives, by name: each the seconds to rise from 0 to 1, or an object.',
    named(v.union([range(positive()), need], 'seconds, or an object such as { seconds: 120 }')),
  ),
  talk: key(
    'Lets it talk with others. Given a need called `company`, it does so by default.',
    v.union(
      [
        v.literal(false),
        object({
          satisfies: key('How far each need falls, from -1 to 1.', amounts()),
          seconds: key('How long a talk lasts.', range(positive())),
        }),
      ],
      'false or an object',
    ),
  ),
  personality: key(
    'Each trait from -1 to 1. Each agent draws its own from a range.',
    object(Object.fromEntries(TRAITS.map((trait) => [trait, v.optional(range(number(-1, 1)))]))),
  ),
  emotion: key(
    'What it cares about, and how events move it.',
    object({
      goals: key('What matters besides its needs, each from 0 to 1.', named(number(0, 1))),
      events: key('By the name of a kind, a sound or a told event.', named(appraisalSchema)),
      feelingSeconds: key('The half-life of a feeling. By default, 8.', positive()),
      moodSeconds: key('The half-life of a mood. By default, 15.', positive()),
    }),
  ),
  facts: key('What it holds true at first.', factValues()),
  behaviour: key('What it does. By default, `drives`.', behaviourSchema),
  reaction: key('Seconds between thoughts. By default, 0.2.', positive(10)),
  clips: key('Seconds of each clip, where there is no artwork to say.', named(positive())),
} satisfies Entries<AgentOptions>;

export const objectEntries = {
  satisfies: key('How far each need falls with one use, from -1 to 1.', amounts()),
  action: key('What using it is called, such as `eat`.', text()),
  clip: key("The clip to play while using it. By default, the action's name.", text()),
  seconds: key('How long one use takes.', range(positive())),
  slots: key(
    'How many can use it at once, or where each stands, as offsets in world units.',
    v.union(
      [
        whole(1, MAX_SLOTS),
        v.pipe(
          v.array(point()),
          v.minLength(1, 'at least one slot'),
          v.maxLength(MAX_SLOTS, `at most ${MAX_SLOTS} slots`),
        ),
      ],
      'a whole number or a list of points',
    ),
  ),
  solid: key(
    'Its width and depth in world units, if it cannot be walked through.',
    pairOf(positive(), 'a size [width, depth]'),
  ),
  facing: key(
    'Degrees that its front faces, or a list for its copies to take in turn. By default, 90.',
    v.union(
      [degrees, v.pipe(v.array(degrees), v.minLength(1, 'at least one angle'))],
      'degrees, or a list of them',
    ),
  ),
  pose: key(
    'Whether its users stand by it, or sit or lie on it. By default, as its name or clip suggests.',
    oneOf(['stand', 'sit', 'lie']),
  ),
  indoors: key('Whether its users go in at its front, and out of sight.', flag()),
  owners: key('How many can own one.', whole(1, MAX_SLOTS)),
  private: key('Whether only its owners use it, once it has any.', flag()),
  portable: key('Whether it is picked up to be used.', flag()),
  uses: key('After this many uses it is gone.', whole(1)),
  appeal: key('How feelings and mood raise or lower its score.', leanings(number(-10, 10))),
} satisfies Entries<ObjectOptions>;
