import { expect, test } from 'vitest';
import { startRunProgress } from './progress.js';

function writtenOver(seconds: number, isTTY: boolean) {
  const written: string[] = [];
  let time = 0;
  const write = (text: string | Uint8Array) => written.push(String(text)) > 0;
  const progress = startRunProgress(10n ** 9n, { isTTY, write }, () => time);
  for (; time <= seconds * 1000; time += 100) progress.update(BigInt(time));
  progress.finish();
  return written;
}

test('a short run shows nothing', () => {
  expect([writtenOver(0.4, true), writtenOver(9, false)]).toEqual([[], []]);
});

test('a terminal shows the count, even at a tiny share of the run, and is wiped', () => {
  const written = writtenOver(2, true);
  expect(written.at(-2)).toContain('Ran 2,000 of 1,000,000,000 generations in 2 s');
  expect(written.at(-1)).toBe('\r\x1b[K');
});

test('a log gets plain lines, ever further apart', () => {
  expect(writtenOver(50, false)).toEqual(
    [10, 20, 40].map((at) => `Ran ${at},000 of 1,000,000,000 generations in ${at} s\n`),
  );
});
