import { describe, expect, test } from 'vitest';
import type { AgentsOptions, Behaviour } from '../index.js';
import { record, run, STAND, worldOf } from '../testing/worlds.js';

const act = (name: string, seconds = 1) => ({ play: name, seconds });
const FAIL = { go: 'pointer' };

function playing(behaviour: Behaviour, rest?: Partial<AgentsOptions>) {
  const world = worldOf({ behaviour }, rest);
  const actions = record(world);
  const after = (seconds: number, facts = {}) => {
    world.tell(0, { facts });
    run(world, seconds);
    return actions.splice(0).join(' ');
  };
  return { world, after };
}

describe('behaviour trees', () => {
  test('a sequence runs in order, without idling between, and stops at a failure', () => {
    expect(playing([act('a'), act('b')]).after(3.5)).toBe('a b a b');
    expect(playing({ first: [[act('a'), FAIL, act('b')], act('c', 9)] }).after(5)).toBe('a c');
  });

  test('repeat counts its rounds, and one that takes no time does not hang', () => {
    const twice = { repeat: [act('a'), act('b')], times: 2 };
    expect(playing([twice, STAND]).after(9)).toBe('a b a b idle');
    const { world, after } = playing({ repeat: { say: 'tick' } });
    const ticks = record(world, 'say');
    after(2);
    expect(ticks).toHaveLength(10);
  });

  test('random picks among those that are ready', () => {
    const never = { ...act('c'), when: { facts: { on: true } } };
    const chosen = playing({ random: [act('a'), act('b'), never] }).after(40);
    expect(new Set(chosen.split(' '))).toEqual(new Set(['a', 'b']));
  });

  test('together lasts as long as its first', () => {
    const { world, after } = playing([{ together: [{ go: [3, 0] }, act('wave', 99)] }, STAND]);
    const shown = () =>
      world
        .channels()
        .find(({ name }) => name === 'playing')!
        .read(0, world.time);
    expect([after(1), shown()]).toEqual(['go', 'wave']);
    expect([after(4), shown()]).toEqual(['idle', '']);
  });

  test('an interrupted behaviour resumes where it was, with its time left', () => {
    const alarm = (fact: string) => ({
      when: { facts: { [fact]: true } },
      sequence: [{ set: { [fact]: false } }, act(fact, 4)],
    });
    const { world, after } = playing({
      sequence: [act('a'), act('b', 3), act('c', 99)],
      interrupts: [alarm('fire'), alarm('bell')],
    });
    expect(after(2)).toBe('a b');
    expect(after(2, { bell: true })).toBe('bell');
    expect(after(3, { fire: true })).toBe('fire');
    expect(world.why(0).trail[0]).toMatch(/interrupts/);
    expect(after(2.5)).toBe('bell');
    expect(after(2)).toBe('b');
    expect(after(1)).toBe('c');
  });

  test('when is asked at the start, and while at every thought', () => {
    const on = { facts: { on: true } };
    for (const [key, expected] of Object.entries({ when: '', while: 'b' })) {
      const { after } = playing({ first: [{ ...act('a', 9), [key]: on }, act('b', 9)] });
      expect(after(1, { on: true })).toBe('a');
      expect(after(1, { on: false })).toBe(expected);
    }
  });

  test('seconds cuts a behaviour short, cooldown rests it, and name renames it', () => {
    const nap = { name: 'nap', do: STAND, seconds: 2, cooldown: 3.5 };
    const { after } = playing({ first: [nap, act('b')] });
    expect([after(5.9), after(1)]).toEqual(['nap b', 'nap']);
  });
});

test('rules choose afresh at every thought, and keep nothing', () => {
  const { world, after } = playing({
    rules: [FAIL, { when: { facts: { on: true } }, ...act('x', 9) }, [act('a'), act('b', 9)]],
  });
  expect(after(2)).toBe('a b');
  expect(after(1, { on: true })).toBe('x');
  expect(world.why(0).options[0]).toMatchObject({ name: 'x', chosen: true });
  expect(after(2, { on: false })).toBe('a b');
});

describe('state machines', () => {
  test('move on by condition, by time and by outcome', () => {
    const { world, after } = playing([
      {
        start: 'calm',
        states: {
          last: { do: act('last'), ends: 'done' },
          calm: { do: act('calm'), next: [{ to: 'alert', when: { facts: { on: true } } }] },
          alert: { do: act('alert'), next: [{ to: 'lost', after: 3 }] },
          lost: { do: FAIL, next: [{ to: 'last', on: 'failed' }] },
        },
      },
      STAND,
    ]);
    expect(after(5)).toBe('calm');
    expect(after(2.9, { on: true })).toBe('alert');
    expect(world.why(0).trail).toContain('state alert');
    expect(after(3)).toBe('last idle');
  });

  test('a circle of states that take no time does not hang', () => {
    const to = (state: string) => ({
      do: { say: state },
      next: [{ to: state, on: 'done' as const }],
    });
    expect(playing({ states: { a: to('b'), b: to('a') } }).after(1)).toBe('idle');
  });
});

test('every method nests in every other', () => {
  const wrappers: ((inner: Behaviour) => Behaviour)[] = [
    (inner) => ({ rules: [inner] }),
    (inner) => ({ states: { only: { do: inner } } }),
    (inner) => ({ sequence: [inner], interrupts: [FAIL] }),
    (inner) => ({ drives: { otherwise: inner } }),
    (inner) => ({
      goal: { want: { won: true }, steps: { win: { do: inner, gives: { won: true } } } },
    }),
    (inner) => ({ selector: 'zero', of: [inner] }),
  ];
  for (const outer of wrappers) {
    for (const inner of wrappers) {
      const behaviour = outer(inner([act('a'), act('b', 9)]));
      const { world, after } = playing(behaviour, { selectors: { zero: () => 0 } });
      expect(after(3)).toBe('a b');
      expect(world.why(0).trail.at(-1)).toBe('playing b');
    }
  }
});

test('an order overrules the behaviour, which then carries on', () => {
  const { world, after } = playing([act('a'), act('b', 3), act('c', 9)]);
  after(2);
  world.order(0, act('bow', 5));
  expect([after(6), after(2)]).toEqual(['bow b', 'c']);
  world.order(0, act('bow', 5));
  expect(after(1)).toBe('bow');
  world.order(0, null);
  expect(after(1)).toBe('c');
});
