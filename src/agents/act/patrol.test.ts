import { expect, test } from 'vitest';
import { groundDistance } from '../ground.js';
import { mapOf, record, run, runUntil, worldOf } from '../testing/worlds.js';

const POSTS = [
  [8, 0],
  [0, 1],
  [0, 8],
];

/** The posts that it comes to, in order. */
function visits(world, posts, count) {
  const seen = [];
  runUntil(world, () => {
    const post = posts.findIndex((at) => groundDistance(at, world.agent(0).at) < 0.9);
    if (post >= 0 && post !== seen.at(-1)) seen.push(post);
    return seen.length === count;
  });
  return seen;
}

test('it starts at the nearest post, and goes round or turns back', () => {
  expect(visits(worldOf({ behaviour: { patrol: POSTS } }), POSTS, 5)).toEqual([1, 2, 0, 1, 2]);
  const back = worldOf({ behaviour: { patrol: POSTS, reverse: true, pause: 0 } });
  expect(visits(back, POSTS, 6)).toEqual([1, 2, 1, 0, 1, 2]);
});

test('the copies of a kind are posts, and it resumes its round after an interrupt', () => {
  const interrupts = [{ when: { hears: 'bell' }, go: [-4, 0] }];
  const objects = { post: { at: POSTS } };
  const world = worldOf({ behaviour: { patrol: 'post', interrupts } }, { objects });
  runUntil(world, () => world.why(0).trail.includes('going to post 3 of 3'));
  world.sound('bell', [0, 0]);
  run(world, 3);
  expect(visits(world, POSTS, 2)).toEqual([2, 0]);
});

test('it passes over a post with no way to it, ends after its rounds, and fails with none', () => {
  const rest = () => ({ map: mapOf('......#.') });
  const posts = [
    [0.5, 0.5],
    [7.5, 0.5],
    [5.5, 0.5],
  ];
  const world = worldOf(
    { at: [1.5, 0.5], behaviour: [{ patrol: posts, times: 1 }, { wait: 99 }] },
    rest(),
  );
  const done = record(world, 'done');
  expect(visits(world, posts, 3)).toEqual([0, 2, 0]);
  run(world, 4);
  expect(done).toEqual(['patrol']);
  const cut = worldOf({ at: [1.5, 0.5], behaviour: { patrol: [posts[1]] } }, rest());
  const failed = record(cut, 'failed');
  run(cut, 0.5);
  expect(failed).toContain('patrol');
});
