/** @module-tag slow */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../../test/support/errors.js';
import { AstirError } from '../core/error.js';
import { createAgents, type AgentsOptions, type Behaviour } from './index.js';
import { mapOf, record, run, STAND, worldOf } from './testing/worlds.js';

const errand: Behaviour = {
  goal: {
    want: { rounds: [3, 99] },
    steps: {
      fetch: { do: { first: [{ take: 'c' }, 'explore'] }, gives: { ready: true } },
      carry: {
        do: ['wander', 'drop', { say: 'done' }],
        requires: { ready: true },
        gives: { ready: false },
        adds: { rounds: 1 },
      },
    },
  },
};

/** Uses every kind of state there is. */
const busy = (seed = 1): AgentsOptions => ({
  seed,
  stepsPerSecond: 20,
  map: mapOf('.b.b#....c..', '....#.......', '......s.....', '.c..#.......'),
  objects: {
    b: { satisfies: { tiredness: 1 } },
    s: { satisfies: { hunger: 1 }, slots: 2, solid: [1, 1], uses: 5 },
    c: { portable: true },
  },
  agents: {
    folk: { count: 6, needs: { hunger: 40, tiredness: 60, company: 30 } },
    porter: {
      count: 2,
      behaviour: {
        selector: 'shifts',
        of: [errand, 'count'],
        interrupts: [{ when: { hears: 'done' }, lookAt: 'done' }],
      },
    },
  },
  selectors: { shifts: (_, notes) => Number((notes.n = Number(notes.n ?? 0) + 1) % 150 > 120) },
  actions: {
    count(agent, notes) {
      notes.total = Number(notes.total ?? 0) + agent.random.next();
      return Number(notes.total) > 5 ? 'done' : 'running';
    },
  },
});

describe('repeatability', () => {
  test('the same seed gives the same life at any frame rate, and another seed another', () => {
    const hashAt = (fps: number, seed = 1) => {
      const world = createAgents(busy(seed));
      for (let frame = 0; frame < 20 * fps; frame++) world.advance(1 / fps);
      return world.hash();
    };
    expect(hashAt(144)).toBe(hashAt(7));
    expect(hashAt(7, 2)).not.toBe(hashAt(7));
  });

  test('a restored world matches at every later step, whatever order a store gives its keys', () => {
    const reversed = (_: string, value: unknown) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
    const world = createAgents(busy());
    world.add('folk', [8.5, 2.5]);
    world.remove(2);
    world.set({ speed: 2, pointer: [3, 3] }, 'porter');
    for (const time of [0, 7.05, 21.3, 48.15, 90]) {
      world.seek(time);
      world.order(0, ['wander', { use: 'b' }]);
      world.sound('done', [2, 2]);
      const copy = createAgents(busy());
      copy.restore(JSON.parse(JSON.stringify(world.snapshot()), reversed));
      expect(copy.why(6)).toEqual(world.why(6));
      for (let step = 0; step < 40; step++) {
        world.step();
        copy.step();
        expect(copy.hash()).toBe(world.hash());
      }
    }
  });

  test('restoring keeps views alive, and a save of another world is refused without harm', () => {
    const world = createAgents(busy());
    const [view, start, at] = [world.agent(0), world.snapshot(), world.agent(0).at];
    run(world, 20);
    const later = world.hash();
    expect(errorOf(() => world.restore(worldOf({}).snapshot())).code).toBe('invalid-save');
    expect(world.hash()).toBe(later);
    world.restore(start);
    expect(view.at).toEqual(at);
    run(world, 20);
    expect(world.hash()).toBe(later);
  });

  test('state does not grow with time', () => {
    const world = createAgents({ ...busy(), stepsPerSecond: 10 });
    const sizeAt = (time: number) => (world.seek(time), JSON.stringify(world.snapshot()).length);
    const early = sizeAt(240);
    expect(sizeAt(1200)).toBeLessThan(1.3 * early);
  });
});

describe('bad input', () => {
  const refusal = (behaviour: unknown, more = {}) =>
    errorOf(() =>
      worldOf(
        { behaviour: behaviour as Behaviour, needs: { hunger: 9 }, ...more },
        { objects: { pie: { at: [1, 1] } } },
      ),
    ).message;

  test.each([
    ['wonder', 'agents.me.behaviour: unknown action "wonder". Did you mean "wander"?'],
    [['idle', { use: 'pi' }], 'behaviour[1].use: unknown kind of object "pi". Did you mean "pie"?'],
    [{ rules: [{ goo: 'pie' }] }, 'behaviour.rules[0].goo: unknown key "goo". Did you mean "go"?'],
    [{ go: 'pie', wait: 1 }, 'found "wait" and "go", expected one'],
    [{ when: {} }, 'found nothing to do'],
    [{ wait: 1, times: 2 }, 'behaviour.times: found it beside "wait"'],
    [{ go: [1, 2, 3] }, 'behaviour.go: found [1, 2, 3], expected 2 coordinates'],
    [{ take: 'pie' }, 'portable: true'],
    [{ do: 'idle', when: { sees: 'py' } }, 'when.sees: unknown kind "py"'],
    [{ do: 'idle', when: { needs: { hungry: 1 } } }, 'Did you mean "hunger"?'],
    [{ do: 'idle', when: { feels: { fier: 1 } } }, 'Did you mean "fear"?'],
    [{ states: { a: { next: [{ to: 'b' }] } } }, 'states.a.next[0].to: unknown state "b"'],
    [{ states: {} }, 'found no states'],
    [{ sequence: [] }, 'at least one entry'],
    ['talk', 'does not talk'],
  ])('%j', (behaviour, message) => expect(refusal(behaviour)).toContain(message));

  test('a behaviour that holds itself, and too many agents, are refused', () => {
    const circle: Behaviour[] = [];
    circle.push(circle);
    expect(refusal(circle)).toContain('holds itself');
    expect(refusal('idle', { count: 1e12 })).toContain('limits.agents');
  });

  test('a bad call changes nothing', () => {
    const world = createAgents(busy());
    run(world, 3);
    const before = world.hash();
    for (const call of [
      () => world.add('fok', [1, 1]),
      () => world.add('folk', [NaN, 1]),
      () => world.remove(99),
      () => world.move(0, [1, 1, 1]),
      () => world.why(0.5),
      () => world.order(0, 'dance'),
      () => world.tell(0, { facts: { a: 1 }, event: 'party' }),
      () => world.tell(0, { facts: JSON.parse('{"__proto__": 1}') }),
      () => world.sound('bell', [0, 0], -1),
      () => world.set({ speed: 2, pointer: [1, 1, 1] }),
    ]) {
      errorOf(call);
    }
    expect(world.hash()).toBe(before);
    world.dispose();
    expect(errorOf(() => world.add('folk', [1, 1])).code).toBe('invalid-call');
  });

  test('code that goes wrong fails its action, and throws once the step is whole', () => {
    const actions = {
      lost: (agent) => agent.go([NaN, 0]),
      mute: () => undefined as never,
      meddle: () => (world.remove(0), 'done'),
    } satisfies AgentsOptions['actions'];
    const world: ReturnType<typeof worldOf> = worldOf({ behaviour: STAND }, { actions });
    const failures = record(world, 'failed');
    const messages = Object.keys(actions).map((name) => {
      world.order(0, name);
      return errorOf(() => run(world, 1)).message;
    });
    expect(messages.join()).toMatch(/expected a point.*returned nothing.*do it in a listener/);
    expect(failures).toEqual(Object.keys(actions));
    run(world, 1);
    expect(world.agent(0).at).toEqual([0, 0]);
  });

  test('a listener may remove the agent that it hears of', () => {
    const world = createAgents(busy());
    world.on('start', ({ index }) => world.remove(index));
    run(world, 2);
    expect(world.count).toBe(0);
  });

  test('any change to the options gives a world that runs, or our error', () => {
    const paths = (value: unknown): string[][] =>
      typeof value === 'object' && value
        ? Object.entries(value).flatMap(([key, part]) => [
            [key],
            ...paths(part).map((rest) => [key, ...rest]),
          ])
        : [];
    const { agents, objects } = busy();
    const wild = { ...agents.folk, speed: 1, radius: 0.3, reaction: 0.2, sight: { radius: 4 } };
    const data = { agents: { ...agents, wild }, objects, cellSize: 1 };
    const odd = fc.constantFrom(
      0,
      -1,
      1e-300,
      1e-9,
      900,
      1e15,
      NaN,
      '',
      'toString',
      null,
      [],
      {},
      [0, 0],
    );
    fc.assert(
      fc.property(fc.constantFrom(...paths(data)), odd, fc.boolean(), (path, value, open) => {
        fc.pre(path.at(-1) !== 'count' || value !== 900);
        const changed = structuredClone(data);
        path.slice(0, -1).reduce((part, key) => part[key], changed as never)[path.at(-1)] = value;
        let world;
        try {
          world = createAgents({ ...busy(), ...changed, ...(open && { map: undefined }) });
        } catch (error) {
          if (error instanceof AstirError) return;
          throw error;
        }
        run(world, 8);
        for (const { id } of world.agents) [world.why(id), world.debug(id)].flat();
        expect(JSON.stringify(world.snapshot())).not.toContain('NaN');
      }),
    );
  });
});

test('copies are placed as in a scene', () => {
  const { agents } = createAgents({
    agents: {
      folk: {
        count: 3,
        place: {
          row: [
            [0, 1],
            [4, 1],
          ],
        },
      },
    },
  });
  expect(agents.map(({ at }) => at.join())).toEqual(['0,1', '2,1', '4,1']);
});
