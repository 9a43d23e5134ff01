import * as v from 'valibot';
import { described, flag, list, named, number, object, oneOf } from '../../core/options/schema.js';
import { positive, range, text, whole, type Schema } from '../../core/options/schema.js';
import { EMOTIONS } from '../emotion/names.js';
import { timeOfDaySchema } from '../world/clock.js';
import type { Behaviour, Condition, Leanings } from './behaviour.js';
import type { Facts } from './facts.js';
import { targetSchema } from '../../core/space/target.js';

/** An optional key with its help. */
export function key<const S extends v.GenericSchema>(
  help: string,
  schema: S,
): v.OptionalSchema<Schema<v.InferInput<S>, v.InferOutput<S>>, undefined> {
  return v.optional(described(help, schema));
}

export function leanings<Value>(value: Schema<Value>): Schema<Leanings<Value>> {
  return object(Object.fromEntries(EMOTIONS.map((name) => [name, v.optional(value)])));
}

export function amounts(): Schema<Readonly<Record<string, number>>> {
  return named(number(-1, 1));
}

export function factValues(): Schema<Facts> {
  return named(v.union([flag(), number(), text()], 'true, false, a number or text'));
}

const filled = <S extends v.GenericSchema>(item: S): Schema<unknown> =>
  v.pipe(v.array(item, 'a list'), v.minLength(1, 'a list with at least one entry'));

const bounds = v.pipe(
  v.array(number()),
  v.length(2, 'a range [min, max]'),
  v.check(([min, max]) => !(min > max), 'a range with the lower end first'),
);
const level = v.union([number(-1, 1), bounds], 'a least level or a range [min, max]');
const factTests = named(v.union([flag(), number(), text(), bounds], 'a value or a range'));
const target = targetSchema(false);
const outcome = oneOf(['done', 'failed']);

const condition: Schema<unknown> = v.lazy(() => conditionKeys);
const conditionKeys = object({
  sees: key('A kind of agent or object, or `pointer`, that is in sight.', text()),
  hears: key('A sound that was just heard.', text()),
  knows: key('A kind or a sound that is remembered.', text()),
  within: key('World units: how near the thing seen, heard or known must be.', positive()),
  speed: key(
    'World units a second: the least speed, or a range, of the one seen or heard.',
    v.union([number(0), bounds], 'a least speed or a range [min, max]'),
  ),
  hours: key(
    'From one time of day up to another, which may be past midnight.',
    v.pipe(v.array(timeOfDaySchema()), v.length(2, 'two times of day, [from, to]')),
  ),
  holds: key('The kind of object in hand.', text()),
  needs: key('For each need, the least level or a range.', named(level)),
  feels: key('For each feeling or side of the mood, the least level or a range.', leanings(level)),
  facts: key('For each fact, its value or a range.', factTests),
  not: key('A condition that must not hold.', condition),
  any: key('At least one of these must hold.', filled(condition)),
}) satisfies v.GenericSchema<unknown, { [name in keyof Condition]: unknown }>;

const behaviour: Schema<unknown> = v.lazy(() => behaviourForms);
const behaviours = filled(behaviour);

const machineState = object({
  do: key('What to do in this state. It starts again whenever it ends.', behaviour),
  next: key(
    'Transitions. The first that applies is taken.',
    list(
      object({
        to: described('The state to enter.', text()),
        when: key('Must hold.', condition),
        after: key('The least seconds spent in this state.', number(0)),
        on: key('Only when the behaviour has just ended this way.', outcome),
      }),
    ),
  ),
  ends: key('Makes the whole machine end this way when `do` ends.', outcome),
});

const drives = object({
  commitment: key('How many times its score a rival needs to displace a choice.', number(1, 1000)),
  dwell: key('Seconds for which any choice is kept, short of an emergency.', number(0)),
  threshold: key('The least score worth acting on.', number(0, 100)),
  options: key(
    'Things to do besides using objects and talking.',
    named(
      object({
        do: described('What to do.', behaviour),
        satisfies: key('How far each need falls when it is done, from -1 to 1.', amounts()),
        score: key('Added to the score, whatever the needs.', number(-100, 100)),
        appeal: key('How feelings and mood raise or lower the score.', leanings(number(-10, 10))),
      }),
    ),
  ),
  otherwise: key('What to do when nothing is worth acting on.', behaviour),
});

const goal = object({
  want: described('The facts to bring about.', factTests),
  steps: described(
    'What the planner may use.',
    named(
      object({
        do: described('What to do.', behaviour),
        requires: key('Facts that must hold first.', factTests),
        gives: key('Facts that it sets.', factValues()),
        adds: key('Amounts that it adds to facts.', named(number())),
        cost: key('The planner finds the least total. By default, 1.', positive()),
      }),
    ),
  ),
  observe: key('Facts that are true while a condition holds.', named(condition)),
  budget: key('States that one search may look at.', whole(1, 100_000)),
  retry: key('Seconds before a fruitless search or a failed step is tried again.', positive()),
});

const verbs = {
  wait: key('Idles for this many seconds.', range()),
  go: key('Walks to a point, `home`, or the nearest known of a kind.', target),
  follow: key('Keeps up with it, without end.', target),
  flee: key('Runs until `within` away from it.', target),
  patrol: key(
    'Walks from post to post: a list of targets, or a kind of object.',
    v.union([text(), filled(target)], 'a list of points and names, or a kind of object'),
  ),
  use: key('Reserves a slot of this kind of object, goes there and uses it.', text()),
  take: key('Goes to this kind of portable object and picks it up.', text()),
  play: key('Plays a clip, for `seconds` or its own length.', text()),
  lookAt: key('Turns to it, for `seconds` or one second.', target),
  reach: key('Steps within reach and puts out a hand to it, for `seconds` or one second.', target),
  say: key('Makes a sound that carries as far as `within`.', text()),
  set: key('Sets facts.', factValues()),
  feel: key('Appraises one of `emotion.events`.', text()),
  action: key('An action from code.', text()),
  do: key('Another behaviour.', behaviour),
  sequence: key('Each in turn, until one fails.', behaviours),
  first: key('Each in turn, until one is done.', behaviours),
  random: key('One, by chance.', behaviours),
  together: key('All at once, until the first in the list ends.', behaviours),
  repeat: key('Over and over, until it fails or has been done `times` times.', behaviour),
  rules: key('At every thought, the first whose `when` holds.', behaviours),
  states: key('A state machine.', named(machineState)),
  drives: key('Whatever serves the needs best.', drives),
  routine: key('What to do from each time of day, such as "07:30".', named(behaviour)),
  goal: key('Plans steps toward some facts, and carries them out.', goal),
  selector: key('A selector from code, which picks from `of`.', text()),
};

export const VERBS: readonly string[] = Object.keys(verbs);

const behaviourForms = v.union(
  [
    text(),
    behaviours,
    object({
      ...verbs,
      name: key('What the `action` channel shows meanwhile.', text()),
      when: key('Must hold for it to start.', condition),
      while: key('It fails as soon as this does not hold.', condition),
      seconds: key('It is done after this many seconds, if not before.', range()),
      cooldown: key('Seconds after it ends before it can start again.', number(0)),
      interrupts: key('Each takes over when its `when` holds. Then this carries on.', behaviours),
      pace: key('Multiplies walking speed meanwhile.', positive(10)),
      within: key(
        'World units, for `go`, `follow`, `flee`, `patrol`, `reach` and `say`.',
        positive(),
      ),
      pause: key('For `patrol`: seconds at each post. By default, 1 to 3.', range()),
      reverse: key('For `patrol`: whether it turns back at the last post.', flag()),
      times: key('For `repeat`, or rounds of `patrol`.', whole(1)),
      start: key('For `states`: the state to start in. By default, the first.', text()),
      of: key('For `selector`: what it picks from.', behaviours),
      with: key('For `action` and `selector`: any data.', v.unknown()),
    }),
  ],
  'a word such as "wander", a list, or an object such as { go: well }',
);

export const behaviourSchema = behaviour as Schema<Behaviour>;
