import { expect, test } from 'vitest';
import VERSION_1 from '../../../idle/save/version-1.json' with { type: 'json' };
import { useBrowser } from '../../../../test/support/browser.js';
import { describeWith } from '../../../../test/support/needs.js';
import { PRELUDE } from './testing/page.js';

const BODY = `<style>
  .is-startle { animation: jump var(--astir-seconds) var(--astir-repeat) }
  @keyframes jump { 50% { translate: 0 -9px } }
</style><div id="cat">cat <i>tail</i></div>`;

describeWith(['chromium'], 'idle on a page', () => {
  const browser = useBrowser();
  const open = async (options?) => (await browser.run(BODY, PRELUDE, options)).page;

  test('gives an element the class of each clip, restarts it, and leaves nothing behind', async () => {
    const page = await open();
    const seen = await page.evaluate(() => {
      const element = document.querySelector('#cat');
      const before = element.outerHTML;
      const cat = idle('#cat', { ...CAT, prefix: 'is-', layers: { eyes: { preset: 'blink' } } });
      const classes = new Set();
      play(40, () => element.classList.forEach((name) => classes.add(name)));
      const [first, second] = [0, 1].map(() => {
        cat.interrupt('startle');
        play(0.1);
        return element.getAnimations()[0];
      });
      const { duration } = second.effect.getTiming();
      cat.paused = true;
      play(0.1);
      const rate = second.playbackRate;
      cat.dispose();
      const clean = element.outerHTML === before && !waiting.size;
      return { classes: [...classes].sort(), restarted: first !== second, duration, rate, clean };
    });
    expect(seen).toEqual({
      classes: ['is-blink', 'is-swish', 'is-yawn'],
      ...{ restarted: true, duration: 600, rate: 0, clean: true },
    });
  });

  test('plays keyframes as Web Animations on the parts named', async () => {
    const page = await open();
    const seen = await page.evaluate(() => {
      const keyframes = { startle: { part: 'i', frames: { rotate: ['0deg', '9deg'] } } };
      const clips = { ...CAT.clips, startle: { seconds: 0.6, rate: 2, repeat: 3 } };
      const cat = idle('#cat', { ...CAT, clips, keyframes, intensity: 0 });
      const running = () =>
        document.getAnimations().map(({ effect }) => {
          const { duration, iterations } = effect.getTiming();
          return [effect.target.localName, duration, iterations];
        });
      const steps = [0.5, 1, 0.5].map((seconds, step) => {
        if (step !== 1) cat.interrupt('startle');
        play(seconds);
        return running();
      });
      cat.dispose();
      return [...steps, running()];
    });
    expect(seen).toEqual([[['i', 300, 3]], [], [['i', 300, 3]], []]);
  });

  test('a layer stays on top when the body starts a clip', async () => {
    const page = await open();
    const seen = await page.evaluate(() => {
      const lean = { frames: { rotate: ['5deg', '5deg'] }, composite: 'add' };
      const cat = idle('#cat', {
        clips: { startle: 1, lean: 9 },
        layers: { head: { rest: 'lean' } },
        keyframes: { lean, startle: { frames: { rotate: ['20deg', '20deg'] } } },
      });
      const leaning = () => document.getAnimations().filter(({ id }) => id === 'lean');
      leaning()[0].currentTime = 4000;
      cat.interrupt('startle');
      play(0.1);
      const { rotate } = getComputedStyle(document.querySelector('#cat'));
      const times = leaning().map(({ currentTime }) => currentTime);
      cat.dispose();
      return [rotate, times, document.getAnimations().length];
    });
    expect(seen).toEqual(['25deg', [expect.closeTo(4000)], 0]);
  });

  test('a clip that ends does not take an animation of the page’s with it', async () => {
    const page = await open();
    const opacity = await page.evaluate(async () => {
      const element = document.querySelector('#cat');
      element.style.opacity = '0';
      element.animate({ opacity: 1 }, { fill: 'forwards' });
      const cat = idle(element, { ...CAT, keyframes: { startle: [{ opacity: 0.5 }] } });
      cat.interrupt('startle');
      play(0.1);
      element.getAnimations()[1].currentTime = 700;
      await settle();
      cat.dispose();
      return getComputedStyle(element).opacity;
    });
    expect(opacity).toBe('1');
  });

  test('a class may start an animation that follows the scroll', async () => {
    const page = await open();
    await page.addStyleTag({
      content:
        '#cat { height: 300vh } .startle i { animation: jump; animation-timeline: scroll() }',
    });
    const counts = await page.evaluate(() => {
      idle('#cat', { ...CAT, intensity: 0 }).interrupt('startle');
      return [0.1, 1].map((seconds) => (play(seconds), document.getAnimations().length));
    });
    expect(counts).toEqual([1, 0]);
  });

  test('the browser’s animations wait when the character does', async () => {
    const page = await open();
    const rates = await page.evaluate(async () => {
      const { style } = document.querySelector('#cat');
      const rates = [];
      const note = async () => {
        await settle();
        play(0.1);
        rates.push(document.getAnimations()[0].playbackRate);
      };
      hide(true);
      idle('#cat', { clips: { sit: 2 }, rest: 'sit', keyframes: { sit: [{ opacity: 0 }] } });
      await note();
      for (const hidden of [false, true, false]) await note(hide(hidden));
      for (const margin of ['300vh', '0']) await note((style.marginTop = margin));
      return rates;
    });
    expect(rates).toEqual([0, 1, 0, 1, 0, 1]);
  });

  test('in an SVG it runs while the picture is on screen', async () => {
    const { page } = await browser.run(
      '<svg><g transform="translate(3000 0)"><circle r="5"/></g></svg>',
      PRELUDE,
    );
    const times = await page.evaluate(async () => {
      const both = [idle('g', CAT), await sprite('g', '/examples/assets/cat.json')];
      await settle();
      play(2);
      return both.map(({ time }) => time);
    });
    expect(times).toEqual([expect.closeTo(2, 1), expect.closeTo(2, 1)]);
  });

  test('tells a player what to play and stop, and outlives one that throws', async () => {
    const page = await open();
    const calls = await page.evaluate(() => {
      const calls = [];
      const player = {
        play(name, { repeat }) {
          calls.push(`play ${name} ${repeat}`);
          if (name === 'yawn') throw new Error('no such clip');
        },
        stop: (name) => calls.push(`stop ${name}`),
      };
      idle(player, { ...CAT, rest: 'sit' });
      try {
        play(8);
      } catch {
        play(2);
      }
      return calls;
    });
    expect(calls).toEqual([
      ...['play sit Infinity', 'stop sit', 'play swish 1', 'stop swish'],
      ...['play sit Infinity', 'stop sit', 'play yawn 1', 'play sit Infinity'],
    ]);
  });

  test('is still under reduced motion, also when that changes, but answers a click', async () => {
    const page = await open({ reducedMotion: 'reduce' });
    await page.evaluate(() => {
      window.played = [];
      const player = { play: (name) => played.push(name) };
      window.cat = idle(player, { ...CAT, rest: 'sit' });
    });
    const during = (seconds) =>
      page.evaluate(async (seconds) => (await settle(), play(seconds), played.splice(0)), seconds);
    expect(await during(30)).toEqual([]);
    await page.evaluate(() => cat.interrupt('startle'));
    expect(await during(5)).toEqual(['startle']);
    await page.emulateMedia({ reducedMotion: 'no-preference' });
    expect(await during(30)).toEqual(expect.arrayContaining(['sit', 'swish', 'yawn']));
    await page.evaluate(() => (window.lively = cat.snapshot()));
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await during(1);
    expect(await during(30)).toEqual([]);
    await page.evaluate(() => cat.restore(lively));
    await during(2);
    expect(await during(30)).toEqual([]);
  });

  test("the dial eases, and multiplies a character's own intensity", async () => {
    const page = await open();
    const rates = await page.evaluate(() => {
      const keyframes = { sit: [{ opacity: 0 }] };
      const cat = idle('#cat', { clips: { sit: 2 }, rest: 'sit', keyframes });
      cat.set({ intensity: 0.8 });
      setIntensity(0.5);
      return [0.2, 1].map((seconds) => (play(seconds), document.getAnimations()[0].playbackRate));
    });
    expect(rates).toEqual([expect.closeTo(0.62), 0.4]);
  });

  test('waits in a hidden tab and off screen, then goes on from where it was', async () => {
    const page = await open();
    const times = await page.evaluate(async () => {
      const cat = idle('#cat', CAT);
      const times = [];
      const { style } = document.querySelector('#cat');
      const away = () => (style.marginTop = '300vh');
      for (const change of [
        () => {},
        () => hide(true),
        () => hide(false),
        away,
        () => (style.margin = 0),
      ]) {
        change();
        await settle();
        play(10);
        times.push(cat.time);
      }
      return times;
    });
    expect(times).toEqual([10, 10, 20, 20, 30].map((time) => expect.closeTo(time, 0)));
  });

  test('persists across page loads and edits, and says when it starts afresh', async () => {
    const page = await open();
    const make = (more = {}) =>
      page.evaluate((more) => {
        window.cat = idle('#cat', { ...CAT, seed: undefined, persist: 'cat', ...more });
        return [cat.time, cat.why().text];
      }, more);
    await make();
    const left = await page.evaluate(() => (play(20), [cat.time, cat.why().text]));
    await page.reload();
    expect(await make()).toEqual(left);
    await page.evaluate(() => cat.dispose());
    const warnings = [];
    page.on('console', (message) => warnings.push(message.text()));
    expect((await make({ interval: 3, breaks: [] }))[0]).toBe(left[0]);
    await page.evaluate(() => {
      localStorage['astir:idle:cat'] = localStorage['astir:idle:cat'].replace('swish', 'swosh');
    });
    expect((await make())[0]).toBe(0);
    expect(await page.evaluate(() => localStorage['astir:idle-refused:cat'])).toContain('swosh');
    expect(warnings).toEqual([
      'Astir: persist "cat" dropped the break "yawn"',
      expect.stringContaining('starts afresh: the save is damaged'),
    ]);

    // Version 1 stored its snapshot under a hash of the rules.
    const stored = JSON.stringify({ '0123456789abcdef': VERSION_1.alone });
    await page.evaluate((stored) => (localStorage['astir:idle:cat'] = stored), stored);
    expect((await make())[0]).toBe(60);
  });

  test('characters made together are out of step, and a listener may dispose of one', async () => {
    const page = await open();
    const [times, left] = await page.evaluate(() => {
      const times = [];
      for (const cat of [0, 1].map(() => idle('#cat', { ...CAT, seed: undefined }))) {
        cat.on('start', ({ time }) => (times.push(time), cat.dispose()));
      }
      play(5);
      return [times, waiting.size + document.querySelector('#cat').classList.length];
    });
    expect([new Set(times).size, left]).toEqual([2, 0]);
  });

  test('mistakes are named, and start nothing', async () => {
    const page = await open();
    const messages = await page.evaluate(() =>
      [
        ['#dog', {}],
        ['##', {}],
        [null, {}],
        ['#cat', { persit: 'a' }],
        ['#cat', { keyframes: { yawm: [] } }],
        ['#cat', { keyframes: { yawn: { frames: [], part: 'b' } } }],
        ['#cat', { keyframes: { yawn: { frames: [], easing: 'soft' } } }],
      ].map(([target, options]) => {
        try {
          return idle(target, { ...CAT, ...options });
        } catch (error) {
          return `${error.name} ${waiting.size} ${error.message}`;
        }
      }),
    );
    expect(messages).toEqual(
      [
        'no element matches "#dog"',
        'target: found "##", expected a CSS selector',
        'found null, expected a selector',
        'persit: unknown key "persit". Did you mean "persist"?',
        'keyframes.yawm: unknown clip',
        'keyframes.yawn: no element matches "b"',
        'keyframes.yawn: ',
      ].map((text) => expect.stringContaining(`AstirError 0 ${text}`)),
    );
  });
});
