import { expect, test } from 'vitest';
import { createGrid } from '../grid/grid.js';
import { createCrowd } from './crowd.js';

const ids = [...Array(12).keys()];

/** At so many steps a second, each step's share of the work is less than one search. */
function crossing() {
  const cells = (x, y) => ({
    solid: (x % 8 === 0 && y % 8 !== 4) || (y % 8 === 0 && x % 8 !== 4),
    cost: (x * y) % 97 ? 1 : 3,
  });
  const grid = createGrid({ columns: 120, rows: 120, cells });
  const crowd = createCrowd({ grid, stepsPerSecond: 1000 });
  for (const id of ids) crowd.add({ at: [2.5, 8 * id + 2.5], goal: [117.5, 8 * id + 2.5] });
  grid.fill(
    [
      [60, 0],
      [61, 112],
    ],
    { solid: true },
  );
  const mended = () => ids.filter((id) => crowd.route(id).some(([, y]) => y > 112)).length;
  return { grid, crowd, mended };
}

test('routes are mended over several steps, and a save at any of them goes on exactly', () => {
  const [{ crowd, mended }, { crowd: copy }] = [crossing(), crossing()];
  crowd.step();
  expect(mended()).toBeLessThan(2);
  while (mended() < ids.length && crowd.steps < 2000) {
    copy.restore(JSON.parse(JSON.stringify(crowd.snapshot())));
    for (let step = 0; step < 7; step++) for (const each of [crowd, copy]) each.step();
    expect(copy.hash()).toBe(crowd.hash());
  }
  expect(mended()).toBe(ids.length);
});

test('a grid that changes at every step starves no search', () => {
  const { grid, crowd, mended } = crossing();
  for (let step = 0; step < 200; step++) {
    grid.set(119, 119, { solid: step % 2 === 0 });
    crowd.step();
  }
  expect(mended()).toBe(ids.length);
});

test('a new order or a removal overrides a search that is under way', () => {
  const { crowd } = crossing();
  for (let step = 0; step < 3; step++) crowd.step();
  for (const id of ids) {
    if (id % 2) crowd.remove(id);
    else crowd.stop(id);
  }
  crowd.seek(0.2);
  expect(ids.filter((id) => id % 2 === 0).map((id) => crowd.status(id))).toEqual(
    new Array(6).fill('idle'),
  );
});
