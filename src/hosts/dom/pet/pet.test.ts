import { expect, test } from 'vitest';
import { useBrowser } from '../../../../test/support/browser.js';
import { describeWith } from '../../../../test/support/needs.js';
import { PRELUDE } from '../idle/testing/page.js';

const BODY = `<style>body { margin: 0; height: 2000px } div[id] { position: absolute; height: 20px }</style>
  <div id="a" class="shelf" style="left: 10%; width: 50%; top: 200px"></div>
  <div id="b" class="shelf" style="left: 10%; width: 50%; top: 1500px"></div>`;
const HELPERS = `
  window.DUCK = ['idle', 'walk', 'happy', 'held', 'sleep'].map((clip) => '/examples/assets/duck/' + clip + '.gif');
  window.make = async (target, options, artwork = DUCK) => (window.duck = await pet(target, artwork, { seed: 1, ...options }));
  window.state = () => {
    const { x, width, height, bottom } = duck.element.getBoundingClientRect();
    const facing = parseFloat(duck.element.firstChild.style.scale);
    return { x: x + width / 2, y: bottom, width, height, facing, clip: duck.pose()?.clip };
  };
  window.watch = (seconds) => {
    const seen = [];
    play(seconds, () => seen.push(state()));
    return seen;
  };`;

describeWith(['chromium'], 'pet', () => {
  const browser = useBrowser();
  async function open(start, context = {}) {
    const opened = await browser.run(BODY, PRELUDE + HELPERS, {
      viewport: { width: 600, height: 400 },
      ...context,
    });
    const { page } = opened;
    await page.evaluate(`${start}.then(() => play(0.1))`);
    const after = (seconds) => page.evaluate((seconds) => (play(seconds), state()), seconds);
    return { ...opened, after };
  }
  const distinct = (seen, key) => [...new Set(seen.map((each) => each[key]))].sort();

  test('strolls its ledge facing the way it goes, turns round, and falls asleep', async () => {
    const { page, errors } = await open(`make('#a')`);
    const seen = await page.evaluate('watch(55)');
    expect([distinct(seen, 'y'), distinct(seen, 'clip')]).toEqual([[200], ['idle', 'walk']]);
    const steps = seen.slice(1).map((now, at) => ({ ...now, step: now.x - seen[at].x }));
    const moves = steps.filter(({ step }) => step);
    expect([distinct(moves, 'clip'), distinct(moves, 'facing')]).toEqual([['walk'], [-1, 1]]);
    expect(moves.filter(({ step, facing }) => step * facing < 0 || Math.abs(step) > 1)).toEqual([]);
    expect(seen.filter(({ x, width }) => x - width / 2 < 59 || x + width / 2 > 361)).toEqual([]);
    expect(distinct(await page.evaluate('play(45), watch(5)'), 'clip')).toEqual(['sleep']);
    expect(errors).toEqual([]);
  });

  test('stays put with no walking clip, and takes rules of its user', async () => {
    const { page } = await open(`make('body', { loop: 'stretch' }, '/examples/assets/cat.json')`);
    const seen = await page.evaluate('watch(20)');
    expect([distinct(seen, 'x').length, distinct(seen, 'clip')]).toEqual([1, ['rest', 'stretch']]);
    expect([seen[0].y, seen[0].height]).toEqual([400, 96]);
  });

  test('clips that are drawn for each side are not mirrored', async () => {
    const { page } = await open(
      `make('#a', {}, { idle: DUCK[0], walk_left: DUCK[1], walk_right: DUCK[3] })`,
    );
    const seen = await page.evaluate(() => {
      const canvas = duck.element.querySelector('canvas');
      const pictures = { '-1': new Set(), 1: new Set() };
      const scales = new Set();
      let last = state().x;
      play(55, () => {
        const { x, facing } = state();
        if (x === last) return;
        pictures[Math.sign(x - last)].add(canvas.toDataURL());
        scales.add(facing);
        last = x;
      });
      return [pictures[-1].size, pictures[1].size, [...scales]];
    });
    expect(seen).toEqual([3, 2, [1]]);
  });

  test('watches the pointer, answers a click, and leaves every click to the page', async () => {
    const { page, after } = await open(`make('body')`);
    const { x, y } = await after(0);
    for (const side of [-1, 1]) {
      await page.mouse.move(x + side * 70, y - 20);
      expect(await after(2)).toMatchObject({ facing: side, x: expect.closeTo(x, -1) });
    }
    await page.evaluate(
      `window.clicks = []; onclick = ({ target }) => clicks.push(target.localName)`,
    );
    await page.mouse.click(x, y - 20);
    expect((await after(0.1)).clip).toBe('happy');
    await page.evaluate(
      `document.body.insertAdjacentHTML('afterbegin', '<a href="#x" style="position: fixed; inset: 0"></a>'); play(1)`,
    );
    await page.mouse.click(x, y - 20);
    expect((await after(0.1)).clip).not.toBe('happy');
    const button = await page.getByRole('button').boundingBox();
    await page.mouse.click(button.x + 12, button.y + 12);
    expect(await page.evaluate('[clicks, duck.disposed]')).toEqual([['body', 'a', 'a'], false]);
  });

  test('is picked up and dropped, and follows resizing and scrolling', async () => {
    const { page, after } = await open(`make('.shelf', { roles: { walk: null } })`);
    const { x, y } = await after(0);
    await page.mouse.move(x, y - 20);
    await page.mouse.down();
    await page.mouse.move(210, 60, { steps: 2 });
    expect(await after(0.2)).toMatchObject({ x: expect.closeTo(210, -0.5), y: 80, clip: 'held' });
    await page.mouse.up();
    expect((await after(0.2)).y).toBeCloseTo(80 + 1100 * 0.2 ** 2, -1);
    expect(await after(1)).toMatchObject({ y: 200, clip: 'idle' });
    await page.setViewportSize({ width: 1200, height: 400 });
    expect((await after(0.02)).x).toBeCloseTo(420, -0.7);
    // With no frame run in between, so it cannot lag.
    expect(await page.evaluate('scrollTo(0, 150), state().y')).toBe(50);
    await page.evaluate('scrollTo(0, 1200)');
    expect((await after(2)).y).toBe(300);
    await page.evaluate(`b.style.cssText += 'left: auto; right: 0; width: 30px'; play(0.1)`);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(1200);
  });

  test('a finger drags it without scrolling the page', async () => {
    const { page, after } = await open(`make('body')`, { hasTouch: true });
    const { x, y } = await after(0);
    const session = await page.context().newCDPSession(page);
    for (const [type, up] of [
      ['touchStart', 20],
      ['touchMove', 60],
      ['touchMove', 220],
    ]) {
      await session.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x, y: y - up }] });
    }
    await page.evaluate('settle()');
    expect([(await after(0.1)).y, await page.evaluate('scrollY')]).toEqual([200, 0]);
  });

  test('is still under reduced motion, and rests in a hidden tab', async () => {
    const { page } = await open(`make('body')`, { reducedMotion: 'reduce' });
    const pictures = `new Set(Array.from({ length: 40 }, () =>
      (play(0.7), JSON.stringify(state()) + duck.element.querySelector('canvas').toDataURL()))).size`;
    await page.mouse.move(300, 380);
    expect(await page.evaluate(pictures)).toBe(1);
    await page.emulateMedia({ reducedMotion: 'no-preference' });
    await page.evaluate('settle()');
    expect(await page.evaluate(pictures)).toBeGreaterThan(5);
    await page.evaluate('hide(true)');
    expect([await page.evaluate(pictures), await page.evaluate('waiting.size')]).toEqual([1, 0]);
  });

  test('remembers itself between pages, and once dismissed stays away for the visit', async () => {
    const start = `make('body', { persist: 'duck', seed: undefined })`;
    const { page, after } = await open(start);
    const { x } = await after(30);
    const time = await page.evaluate('duck.time');
    await page.reload();
    expect(await page.evaluate(`${start}.then(() => [state().x, duck.time])`)).toEqual([x, time]);
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    const isGone = `duck.disposed && !waiting.size && document.body.querySelectorAll('div').length === 2`;
    expect(await page.evaluate(isGone)).toBe(true);
    await page.reload();
    expect(await page.evaluate(`${start}.then(() => ${isGone})`)).toBe(true);
  });

  test('mistakes are named, and leave nothing on the page', async () => {
    const { page } = await open('Promise.resolve()');
    const messages = await page.evaluate(async () => {
      const attempts = [[{ edge: 'left' }], [{ loop: 'wlak' }], [{}, { play() {} }], [{}, 'duck/']];
      const errors = attempts.map((rest) => make('body', ...rest).catch(({ message }) => message));
      return [...(await Promise.all(errors)), document.querySelectorAll('.astir-pet').length];
    });
    const causes = ['edge: found "left"', 'Did you mean "walk"?', 'lottiePlayer', 'Give a list'];
    expect(messages).toEqual([...causes.map((cause) => expect.stringContaining(cause)), 0]);
  });
});
