import { expect, test } from 'vitest';
import { record, run, runUntil, steady, worldOf } from '../testing/worlds.js';

const DAY = { '22:00': { use: 'bed' }, 7: { play: 'work' }, '18:30': 'drives' };
const objects = {
  bed: { at: [2, 0], action: 'sleep', satisfies: { tiredness: 0.01 } },
  pie: { at: [0, 3], action: 'eat', satisfies: { hunger: 1 } },
};

function town({ routine = DAY, day = 240, ...me } = {}) {
  const needs = { hunger: steady(0), tiredness: steady(0) };
  const own = { knows: ['bed', 'pie'], needs, behaviour: { routine }, ...me };
  return worldOf(own, { objects, clock: { day, start: '08:00' } });
}

test('it keeps to its timetable, through midnight', () => {
  const world = town();
  const doing = [];
  for (const hour of [12, 23, 24 + 6, 24 + 8]) {
    world.seek(10 * (hour - 8));
    doing.push(
      `${world.clock.day} ${world.clock.text} ${world.clock.daylight} ${world.agent(0).action}`,
    );
  }
  expect(doing).toEqual([
    '0 12:00 1 work',
    '0 23:00 0 sleep',
    expect.stringMatching(/^1 06:00 0.5.* sleep$/),
    '1 08:00 1 work',
  ]);
  expect(world.why(0).because).toBe('it is 08:00 and its routine has "work" from 07:00');
});

test('a critical need interrupts, unless what it is doing serves that need', () => {
  const world = town({ day: 2400 });
  const started = record(world);
  run(world, 1);
  world.tell(0, { needs: { hunger: 0.95 } });
  run(world, 1);
  expect(world.why(0).because).toBe('of hunger at 95%, which cannot wait');
  run(world, 20);
  world.set({ hour: 23 });
  run(world, 10);
  world.tell(0, { needs: { tiredness: 1 } });
  run(world, 5);
  expect(started).toEqual(['work', 'eat', 'work', 'sleep']);
  expect(world.why(0).trail).toEqual(['routine at 22:00', 'using the bed']);
});

test('a town does not change its work all at once', () => {
  const world = town({ count: 12, routine: { 7: { play: 'a' }, 9: { play: 'b' } }, day: 1440 });
  const times = [];
  world.on('start', ({ name, time }) => name === 'b' && times.push(time));
  run(world, 81);
  expect(times).toHaveLength(12);
  expect(times[0]).toBeGreaterThanOrEqual(60);
  expect(times[11] - times[0]).toBeGreaterThan(8);
});

test('an entry that cannot be done leaves it free, and says so', () => {
  const world = town({ routine: { 7: { go: 'pointer' } } });
  runUntil(world, () => world.agent(0).action === 'wander');
  expect(world.why(0).because).toContain('which it cannot do now');
});

test('`hours` holds across midnight', () => {
  const world = town({
    behaviour: { rules: [{ when: { hours: ['22:00', 6] }, play: 'doze' }, 'idle'] },
  });
  const actions = [21, 23, 5, 6].map(
    (hour) => (world.set({ hour }), run(world, 0.5), world.agent(0).action),
  );
  expect(actions).toEqual(['idle', 'doze', 'doze', 'idle']);
});

test('a save resumes exactly, and keeps the time of day when days are made longer', () => {
  const [world, copy] = [town(), town()];
  world.set({ hour: '21:00' });
  for (let saves = 0; saves < 12; saves++) {
    run(world, 1.7);
    copy.restore(world.snapshot());
    for (const each of [world, copy]) run(each, 0.6);
    expect(copy.hash()).toBe(world.hash());
  }
  const edited = town({ day: 2400, routine: { 3: 'wander', ...DAY } });
  expect(edited.restore(world.snapshot()).adjusted).toEqual([]);
  expect(edited.clock.hour).toBe(world.clock.hour);
  run(edited, 10);
  expect(edited.clock.hour - world.clock.hour).toBeCloseTo(0.1);
  expect(edited.agent(0).pose).toBe('lie');
});

test('a bad timetable is refused by name', () => {
  expect(() => town({ routine: { noon: 'idle' } })).toThrow(/routine\.noon.*time of day/);
  expect(() => town({ routine: { 7: 'idle', '07:00': 'idle' } })).toThrow(/two entries for 07:00/);
  expect(() => town({ routine: {} })).toThrow(/no entries/);
});
