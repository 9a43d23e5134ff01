import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useBrowser } from '../../../test/support/browser.js';
import { astir, scratchFolder } from '../../../test/support/cli.js';
import { describeWith } from '../../../test/support/needs.js';
import type { Ambient } from '../../ambient/index.js';
import { createScene, type SceneDescription } from '../../index.js';
import { loopedPose, loopLength } from './css-loop.js';
import { bakeCss } from './css.js';

async function bake(actors: SceneDescription['actors']) {
  const scene = await createScene({ version: 1, actors });
  const css = [...bakeCss(scene, { seconds: 60 }).pieces()].join('');
  return { css, ambient: scene.actors[0].systems.get('ambient') as Ambient };
}

test('a loop joins with no jump in place or speed, at a length of its own', async () => {
  const { field } = (await bake({ lamps: { count: 20, ambient: { sway: true } } })).ambient;
  const lengths = Array.from({ length: 20 }, (_, index) => {
    const length = loopLength(field, index, ['rotation'], 60);
    const pose = (time: number) => loopedPose(field, index, ['rotation'], length)(time)[0];
    expect(pose(length)).toBeCloseTo(pose(0), 9);
    expect((pose(length) - pose(length - 1e-3)) * 1e3).toBeCloseTo((pose(1e-3) - pose(0)) * 1e3, 1);
    expect(Math.abs(length - 60)).toBeLessThanOrEqual(18);
    return length;
  });
  expect(new Set(lengths).size).toBe(20);
});

test('motion that is slower than the loop gets a warning', async () => {
  const actors = { bulb: { ambient: { rarely: { flicker: { seconds: [100, 300] } } } } };
  const scene = await createScene({ version: 1, actors });
  expect(bakeCss(scene, { seconds: 60 }).warnings.join()).toMatch(/"bulb".*300 s.*--seconds/);
  expect(bakeCss(scene, { seconds: 300 }).warnings).toEqual([]);
});

test.each([7, 45, 200])('a looped traveller of %i s is never seen going back', async (lasts) => {
  const { field } = (
    await bake({ embers: { count: 20, ambient: { drift: { travel: [0, -300], lasts } } } })
  ).ambient;
  for (let index = 0; index < 20; index++) {
    const [length, fading] = ([['x', 'y'], ['opacity']] as const).map((aspects) =>
      loopLength(field, index, aspects, 60),
    );
    expect(fading).toBe(length);
    const pose = loopedPose(field, index, ['y', 'opacity'], length);
    for (let time = length - 4; time < length - 0.02; time += 0.02) {
      const [[from], [to, opacity]] = [pose(time), pose(time + 0.02)];
      if (to - from > 3) expect(opacity).toBeLessThan(0.02);
    }
  }
});

test('astir bake writes CSS, and a refusal leaves the old file whole', () => {
  const folder = scratchFolder();
  const out = join(folder, 'lamps.CSS');
  const baked = astir('bake', 'examples/lamps.yaml', '--out', out, '--actor', 'lamps', '--json');
  expect(baked.json()).toMatchObject({ format: 'css', elements: 5 });
  expect(baked.stderr).toMatch('parallax of "lamps" needs script');
  const css = readFileSync(out, 'utf8');
  // For each lamp: its sway, and its light as a filter, as an opacity and as a background.
  expect(css.match(/@keyframes/g)).toHaveLength(20);

  const still = join(folder, 'still.yaml');
  writeFileSync(still, 'version: 1\nactors: { rock: {} }');
  expect(astir('bake', still, '--out', out)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching('no actor has an ambient block'),
  });
  expect(astir('bake', still, '--out', join(folder, 'a.scss')).stderr).toMatch(
    'Did you mean "css"',
  );
  expect(readFileSync(out, 'utf8')).toBe(css);
});

describeWith(['chromium'], 'baked CSS in a page with no script', () => {
  const browser = useBrowser();

  test('SVG shapes turn about their own top, and swell about their own centre', async () => {
    const { css } = await bake({
      lamp: { ambient: { sway: { degrees: 6 } } },
      orb: { ambient: { breathe: { of: 'scale', range: [1.5, 2] } } },
    });
    const shape = (name: string) =>
      `<rect class="${name}" x="500" y="400" width="10" height="10"/>`;
    const body = `<svg width="600" height="500">${shape('lamp')}${shape('orb')}${shape('')}</svg>`;
    browser.server().pages.set('/shapes.html', `<style>${css}</style>${body}`);
    const { page } = await browser.open('/shapes.html');
    const [lamp, orb, still] = await page.evaluate(() => {
      for (const animation of document.getAnimations()) {
        animation.pause();
        animation.currentTime = 17_000;
      }
      return [...document.querySelectorAll('rect')].map((rect) => {
        const { x, y, width, height } = rect.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
      });
    });
    for (const [x, y] of [lamp, orb])
      expect(Math.hypot(x - still[0], y - still[1])).toBeLessThan(1);
  });

  test('an origin of the page’s own wins, in an attribute or a cascade layer', async () => {
    const { css } = await bake({ reed: { ambient: { sway: true } } });
    browser.server().pages.set(
      '/origins.html',
      `<style>${css} @layer utilities { p { width: 10px; height: 40px; transform-origin: bottom } }</style>
      <p class="reed"></p>
      <svg><rect class="reed" x="50" width="10" height="40" transform-origin="55 40"/></svg>`,
    );
    const { page } = await browser.open('/origins.html');
    const anchors = await page.$$eval('.reed', (all) =>
      all.map((one) => getComputedStyle(one)).map((s) => `${s.transformOrigin} ${s.transformBox}`),
    );
    expect(anchors).toEqual(['5px 40px view-box', '55px 40px view-box']);
  });

  test('a filter set by a rule, and inline fixed children and 3D, stay as the page says', async () => {
    const { css, ambient } = await bake({
      a: { ambient: { sway: true, breathe: { range: [0.2, 0.6] } } },
      b: { ambient: { breathe: { of: 'opacity', range: [0.2, 0.6] } } },
    });
    browser.server().pages.set(
      '/kept.html',
      `<style>${css} #url { filter: url(#goo) } #blur { filter: blur(2px) } i { display: block; width: 10px; height: 10px }</style>
      <svg><filter id="goo"><feGaussianBlur/></filter></svg>
      <i class="a" id="url"></i><i class="a" id="blur"></i><i class="a" id="none"></i>
      <div class="a"><i id="fixed" style="position: fixed; left: 7px; top: 9px"></i></div>
      <div style="perspective: 100px"><div class="b" style="transform-style: preserve-3d">
        <i id="near" style="transform: translateZ(50px)"></i></div></div>`,
    );
    const { page } = await browser.open('/kept.html');
    const [url, blur, none, fixed, near] = await page.$$eval('i', (all) => {
      for (const animation of document.getAnimations()) {
        animation.pause();
        animation.currentTime = 17_000;
      }
      return all.map((one) => {
        const { filter, opacity } = getComputedStyle(one);
        const { x, y, width } = one.getBoundingClientRect();
        return { filter, opacity, x, y, width };
      });
    });
    expect(url.filter).toBe('url("#goo")');
    expect(blur.filter).toBe(`blur(2px) ${none.filter}`);
    expect(parseFloat(none.filter.slice(11))).toBeCloseTo(ambient.value('breathe', 0, 17), 1);
    expect(fixed).toMatchObject({ x: 7, y: 9 });
    expect(near.width).toBeCloseTo(20);
    expect(Number(near.opacity)).toBeLessThan(0.61);
  });

  test('it plays the scene’s motion, keeps names as text, and honours reduced motion', async () => {
    const odd = '1{}</style>é';
    const { css, ambient } = await bake({
      lamps: { count: 2, ambient: { sway: { degrees: 6 } } },
      [odd]: { ambient: { breathe: true } },
    });
    const body = `<div class="lamps"><p>a<p>b</div><p class="lamps-1">c<p class="${odd}">d`;
    browser.server().pages.set('/baked.html', `<style>${css}</style>${body}`);
    const { page } = await browser.open('/baked.html');
    const angles = await page.evaluate(() =>
      document.getAnimations().map((animation) => {
        animation.pause();
        animation.currentTime = 17_000;
        return parseFloat(getComputedStyle((animation.effect as KeyframeEffect).target!).rotate);
      }),
    );
    expect(angles).toHaveLength(4);
    [0, 1, 1].forEach((index, at) =>
      expect(angles[at]).toBeCloseTo(ambient.value('sway', index, 17), 1),
    );
    await page.emulateMedia({ reducedMotion: 'reduce' });
    expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
  });
});
