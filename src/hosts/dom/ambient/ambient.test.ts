import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { useBrowser } from '../../../../test/support/browser.js';
import { describeWith } from '../../../../test/support/needs.js';

const STYLE = `<style>
  .lamp { width: 10px; height: 100px; margin: 0 30px; display: inline-block; background: red }
</style>`;
const LAMPS = `${STYLE}<main>${'<div class="lamp"></div>'.repeat(3)}</main>`;

/** Counts every wake of script, and gives tests their probes. */
const PRELUDE = `
  import * as dom from 'astir/dom';
  import { createAmbient } from 'astir/ambient';
  const { ambient } = dom;
  const $ = (selector) => document.querySelector(selector);
  const timers = new Set();
  const { setTimeout: start, clearTimeout: stop } = window;
  Object.assign(window, dom, {
    $, createAmbient, timers, wakes: 0,
    setTimeout(task, delay) {
      const id = start(() => { timers.delete(id); window.wakes++; task(); }, delay);
      timers.add(id);
      return id;
    },
    clearTimeout(id) { timers.delete(id); stop(id); },
    angle: (selector = '.lamp') => parseFloat(getComputedStyle($(selector)).rotate) || 0,
    running: () => document.getAnimations().filter((each) => each.playState === 'running').length,
    hide(hidden) {
      Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    },
  });
`;

/** Polls from outside, so that the page's own timers are the product's alone. */
const until = (page: Page, condition: string) =>
  expect.poll(() => page.evaluate(condition), { timeout: 30_000, message: condition }).toBe(true);

describeWith(['chromium'], 'ambient on a page', () => {
  const browser = useBrowser();
  const run = (body: string, script: string, options = {}) =>
    browser.run(body, PRELUDE + script, options);

  test('it plays the engine’s own motion, across renewals, with no script per frame', async () => {
    const { page, errors } = await run(
      // The fifth is the first to be renewed.
      STYLE + '<div class="lamp"></div>'.repeat(5),
      `const options = { seed: 4, sway: { degrees: 10, period: [2, 3] } };
      window.motion = ambient('.lamp', options);
      const twin = createAmbient({ count: 5, ...options });
      window.first = $('.lamp:last-of-type').getAnimations()[0];
      window.error = () => {
        const time = motion.time + (document.timeline.currentTime - performance.now()) / 1000;
        return Math.abs(angle('.lamp:last-of-type') - twin.value('sway', 4, time));
      };`,
    );
    await until(page, 'motion.time > 1.2');
    const misses: number[] = [];
    while (await page.evaluate('motion.time < 4')) {
      misses.push(await page.evaluate('new Promise(requestAnimationFrame).then(error)'));
    }
    expect(Math.max(...misses)).toBeLessThan(0.1);
    await until(page, 'first.playState === "idle"');
    expect(await page.evaluate('new Promise(requestAnimationFrame).then(error)')).toBeLessThan(0.1);
    expect(await page.evaluate('wakes <= 1 + motion.time')).toBe(true);
    expect(await page.evaluate('getComputedStyle($(".lamp")).transformOrigin')).toBe('5px 0px');
    expect(errors).toEqual([]);
  });

  test('it composes with an element’s own style, and turns about its hook', async () => {
    const { page } = await run(
      `${STYLE}
      <div class="lamp" id="moved" style="transform: translate(200px, 50px); transform-origin: top; opacity: 0.5">
        <i style="display: block; width: 0; margin: auto"></i></div>
      <svg width="400" height="200">
        <g class="lamp" transform="translate(100 20)"><circle r="0.01"/><path d="M-5 0h10v90h-10z"/></g>
        <g class="lamp"><circle cx="300" cy="20" r="0.01"/><path d="M295 20h10v90h-10z"/></g>
      </svg>`,
      `window.hooks = () => [...document.querySelectorAll('i, circle')].flatMap((hook) => {
        const { x, y } = hook.getBoundingClientRect();
        return [Math.round(x), Math.round(y)];
      });
      window.before = hooks();
      window.motion = ambient('.lamp', {
        sway: { degrees: 40, period: 4000, phase: 0.25, wander: 0 },
        breathe: { of: 'opacity', range: 0.5 },
      });`,
    );
    await until(page, 'motion.time > 1.2');
    const before = await page.evaluate<number[]>('before');
    expect(await page.evaluate('hooks()')).toEqual(before);
    const widths = await page.$$eval('.lamp', (all) =>
      all.map((one) => one.getBoundingClientRect().width),
    );
    for (const width of widths) expect(width).toBeGreaterThan(55);
    const moved = page.locator('#moved');
    expect(await moved.evaluate((lamp) => getComputedStyle(lamp).opacity)).toBe('0.25');
    await moved.evaluate((lamp) => (lamp.style.transform = 'translate(230px, 50px)'));
    expect(await page.evaluate('hooks()[0]')).toBe(before[0] + 30);
  });

  test('it follows elements as they come and go, and disturbs no other', async () => {
    const { page } = await run(LAMPS, `window.motion = ambient('.lamp', { sway: true });`);
    const outcome = await page.evaluate(async () => {
      const [gone, kept] = document.querySelectorAll('.lamp');
      const [playing] = kept.getAnimations();
      const added = kept.parentElement!.appendChild(kept.cloneNode() as Element);
      gone.className = '';
      await Promise.resolve();
      return [gone.getAnimations().length, playing.playState, added.getAnimations()[0].playState];
    });
    expect(outcome).toEqual([0, 'running', 'running']);
  });

  test('it rests off screen', async () => {
    const { page } = await run(
      `${LAMPS}<p style="height: 400vh">`,
      `ambient('.lamp', { sway: true });`,
    );
    await page.evaluate('scrollTo(0, 2000)');
    await until(page, 'document.getAnimations().length + timers.size === 0');
    await page.evaluate('scrollTo(0, 0)');
    await until(page, 'running() === 3');
  });

  test('reduced motion stills it, also when the preference changes', async () => {
    const { page } = await run(
      `${LAMPS}<p>Spinner`,
      `ambient('.lamp'); ambient('p', { sway: true, reducedMotion: 1 });`,
      { reducedMotion: 'reduce' },
    );
    expect(await page.evaluate('running()')).toBe(1);
    await page.emulateMedia({ reducedMotion: 'no-preference' });
    await until(page, 'running() === 7');
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await until(page, 'running() === 1 && angle() === 0');
  });

  test('the dial eases from where things are', async () => {
    const { page } = await run(
      LAMPS,
      `window.motion = ambient('.lamp', { sway: { degrees: 20, period: 4000, phase: 0.25, wander: 0 } });`,
    );
    await until(page, 'motion.time > 1.2');
    const angles = await page.evaluate<number[]>(`
      motion.paused = true;
      setIntensity(0.25);
      [0, 500, 1000].map((wait) => {
        $('.lamp').getAnimations()[0].currentTime = 100 + wait;
        return Math.round(2 * angle()) / 2;
      })`);
    expect(angles).toEqual([20, 12.5, 5]);
  });

  test('a hidden tab stops the clock, and motion goes on from the same pose', async () => {
    const { page } = await run(
      LAMPS,
      `window.motion = ambient('.lamp', { sway: { period: 30 } });`,
    );
    await until(page, 'motion.time > 1.2');
    const [time, pose] = await page.evaluate<number[]>('hide(true); [motion.time, angle()]');
    expect(await page.evaluate('running() + timers.size')).toBe(0);
    await page.waitForTimeout(1500);
    const [later, laterPose] = await page.evaluate<number[]>(
      'const held = motion.time; hide(false); [held, angle()]',
    );
    expect(later).toBe(time);
    expect(Math.abs(laterPose - pose)).toBeLessThan(0.2);
    expect(await page.evaluate('running()')).toBe(3);
  });

  test('rare events are announced by their element', async () => {
    const { page } = await run(
      LAMPS,
      `window.heard = new Set();
      addEventListener('astir:rare', ({ target, detail }) => detail.name === 'creak' && heard.add(target));
      ambient('.lamp', { rarely: { creak: { seconds: [0.3, 0.8], effect: 'none' } } });`,
    );
    await until(page, 'heard.size === 3');
  });

  test('parallax follows the pointer, the scroll and a camera, by depth', async () => {
    const { page } = await run(
      `<div style="height: 300px"></div><p id="a" data-depth="-0.5">a<p id="b">b<p id="c">c<div style="height: 3000px">`,
      `ambient('#a', { parallax: { distance: 40 }, drift: { distance: [0, 12] } });
      ambient('#b', { parallax: { from: 'scroll', depth: 1, distance: 50 } });
      ambient('#c', { parallax: { from: 'camera', depth: 0.5 } }).setView([80, 0]);
      window.shift = (id) => (getComputedStyle($(id)).translate + ' 0').split(' ').map(parseFloat);`,
      { viewport: { width: 800, height: 700 } },
    );
    await page.mouse.move(600, 350);
    await until(page, 'Math.abs(shift("#a")[0] + 10) < 0.01 && shift("#c")[0] === 40');
    await page.evaluate('scrollTo(0, 380)');
    await until(page, 'shift("#b")[1] === 50');
  });

  test('disposal leaves nothing behind', async () => {
    const { page, errors } = await run(
      LAMPS,
      `window.html = $('main').outerHTML;
      window.motion = ambient('.lamp', { sway: true, parallax: true, rarely: { flicker: true } });`,
    );
    await page.evaluate('motion.dispose(); motion.dispose()');
    expect(await page.evaluate('$("main").outerHTML === html')).toBe(true);
    await page.evaluate('$("main").append($(".lamp").cloneNode()); setIntensity(0.5); hide(false)');
    await page.mouse.move(50, 50);
    expect(await page.evaluate('document.getAnimations().length + timers.size')).toBe(0);
    await expect(page.evaluate('motion.set({})')).rejects.toThrow('disposed');
    const session = await page.context().newCDPSession(page);
    for (const expression of ['window', 'document']) {
      const { result } = await session.send('Runtime.evaluate', { expression });
      const { listeners } = await session.send('DOMDebugger.getEventListeners', {
        objectId: result.objectId!,
      });
      const ours = listeners.filter(({ type }) =>
        /^(scroll|pointermove|visibilitychange)$/.test(type),
      );
      expect(ours).toEqual([]);
    }
    expect(errors).toEqual([]);
  });

  test('mistakes are named, and start nothing', async () => {
    const { page } = await run(LAMPS, '');
    for (const [call, message] of [
      [`'.lamp', { swya: true }`, 'Did you mean "sway"'],
      [`'.lamp', { origin: 'up' }`, 'origin: found "up"'],
      [`'.lamp', { root: 5 }`, 'root: found 5'],
      [`'.lamp', { reducedMotion: 2 }`, 'reducedMotion: found 2'],
      [`'.lamp['.repeat(2)`, 'expected a CSS selector'],
      ['null', 'target: found null'],
    ]) {
      await expect(page.evaluate(`ambient(${call})`)).rejects.toThrow(message);
    }
    expect(await page.evaluate('document.getAnimations().length + timers.size')).toBe(0);
  });
});
