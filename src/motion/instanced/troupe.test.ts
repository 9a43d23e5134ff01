import { expect, test } from 'vitest';
import { errorOf } from '../../../test/support/errors.js';
import { describeWith } from '../../../test/support/needs.js';
import { createCharacter } from '../character.js';
import type { Model } from '../model.js';
import { loadCharacter, loadShared, QUATERNIUS } from '../testing/files.js';
import { run } from '../testing/models.js';
import { createTroupe, type Troupe } from './troupe.js';

const model = await loadCharacter();
const read = (troupe: Troupe, name: string, copy = 0) =>
  troupe
    .channels()
    .find((channel) => channel.name === name)!
    .read(copy, troupe.time);
const gap = (a: Float32Array, b: Float32Array) =>
  a.reduce(
    (most, value, at) => (at % 16 >= 12 ? Math.max(most, Math.abs(value - b[at])) : most),
    0,
  );

/** How far a troupe's joints stray from those of a character that plays the same two clips. */
function errorAgainstCharacter(model: Model, first: string, second: string) {
  const troupe = createTroupe({
    model,
    count: 1,
    clips: [first, second],
    play: { blend: { [first]: 0.6, [second]: 0.4 } },
    vary: 0,
  });
  troupe.positions.set([1, 2, 3]);
  troupe.facings[0] = 70;
  const character = createCharacter({ model, at: [1, 2, 3], facing: 70 });
  const phase = read(troupe, 'phase') as number;
  const seconds = (name: string) => model.clips.find((clip) => clip.name === name)!.seconds;
  character.play(first, { from: phase * seconds(first) });
  character.play({ clip: second, weight: 0.4 }, { layer: 'second', from: phase * seconds(second) });
  let worst = 0;
  run(troupe, 100, () => {
    character.step();
    worst = Math.max(worst, gap(troupe.poses().matrices, character.poses().matrices));
  });
  return worst;
}

test('a troupe poses as a character does', () =>
  expect(errorAgainstCharacter(model, 'run', 'idle')).toBeLessThan(1e-4));

describeWith(['shared'], 'the Quaternius humanoid', () => {
  test('poses within 0.1 mm per metre', async () => {
    expect(
      errorAgainstCharacter(await loadShared(QUATERNIUS), 'Sprint_Loop', 'Dance_Loop'),
    ).toBeLessThan(1.8e-4);
  });
});

test('the kernel and its twin give the same bits', () => {
  const [simd, plain] = (['simd', 'plain'] as const).map((kernel) => {
    const troupe = createTroupe({
      model,
      count: 23,
      kernel,
      play: { blend: { cheer: 1, run: 2 } },
    });
    troupe.facings.forEach(
      (_, copy) => ([troupe.facings[copy], troupe.scales[copy]] = [copy * 40, 1 + copy / 9]),
    );
    troupe.advance(0.21);
    troupe.play('stretch', { index: 3 });
    troupe.advance(0.11);
    expect(troupe.kernel).toBe(kernel);
    const { buffer, byteOffset, length } = troupe.poses().matrices;
    return new Int32Array(buffer, byteOffset, length);
  });
  expect(simd).toEqual(plain);
});

test('changes in quick succession never jump, and end on the last', () => {
  const troupe = createTroupe({ model, count: 1, play: 'idle' });
  const orders = [
    'hunch',
    'proud',
    { blend: { hunch: 1, nod: 1 } },
    'idle',
    { blend: { proud: 1, hunch: 3 } },
  ];
  let last = troupe.poses().matrices.slice();
  run(troupe, 200, (step) => {
    if (step % 11 === 0 && orders[step / 11]) troupe.play(orders[step / 11], { fade: 0.5 });
    const { matrices } = troupe.poses();
    expect(gap(last, matrices)).toBeLessThan(0.02);
    last = matrices.slice();
  });
  const direct = createTroupe({ model, count: 1, play: orders[4] });
  expect(gap(last, direct.poses().matrices)).toBeLessThan(1e-5);
});

test('copies start apart, and a restore matches at every later step', () => {
  const [original, copy] = [1, 2].map((seed) =>
    createTroupe({ model, count: 9, seed, play: 'walk' }),
  );
  expect(new Set([0, 1, 2].map((index) => read(original, 'phase', index))).size).toBe(3);
  original.step();
  original.play('run');
  run(original, 5);
  copy.restore(JSON.parse(JSON.stringify(original.snapshot())));
  run(original, 20, () => {
    copy.step();
    expect([copy.hash(), copy.poses().matrices]).toEqual([
      original.hash(),
      original.poses().matrices,
    ]);
  });
});

test('none, too many and bad orders have a defined result', () => {
  expect(createTroupe({ model, count: 0 }).poses().matrices).toHaveLength(0);
  expect(errorOf(() => createTroupe({ model, count: 1e9 })).code).toBe('limit-exceeded');
  const troupe = createTroupe({ model, count: 2, clips: ['walk'] });
  expect(errorOf(() => troupe.play('run')).message).toContain('unknown clip "run"');
  expect(errorOf(() => troupe.play('walk', { index: 2 })).message).toContain('index: found 2');
  troupe.rates.set([NaN, -Infinity]);
  troupe.advance(0.1);
  expect(troupe.poses().matrices.every(Number.isFinite)).toBe(true);
});
