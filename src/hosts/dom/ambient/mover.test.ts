import { expect, test } from 'vitest';
import { useBrowser } from '../../../../test/support/browser.js';
import { describeWith } from '../../../../test/support/needs.js';

const PRELUDE = `
  import { ambient } from 'astir/dom';
  const $ = (selector) => document.querySelector(selector);
  const style = (selector) => getComputedStyle($(selector));
  const frame = () => new Promise(requestAnimationFrame);
  /** Stays at 40°. */
  const sway = { degrees: 40, period: 4000, phase: 0.25, wander: 0 };
  const easedIn = async (motion) => { while (motion.time < 1.3) await frame(); };
  const centre = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const distance = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);
`;

describeWith(['chromium'], 'ambient among what a page already has', () => {
  const browser = useBrowser();

  async function outcome(body: string, script: string) {
    const { page, errors } = await browser.run(
      body,
      `${PRELUDE} window.outcome = await (async () => { ${script} })();`,
    );
    expect(errors).toEqual([]);
    return page.evaluate('outcome');
  }

  test('it moves elements of an iframe, whose timeline began later', async () => {
    const degrees = await outcome(
      '',
      `while (performance.now() < 1500) await frame();
      const iframe = document.body.appendChild(document.createElement('iframe'));
      await new Promise((onload) => Object.assign(iframe, { onload, srcdoc: '<p>lamp' }));
      const root = iframe.contentDocument;
      await easedIn(ambient('p', { sway, root }));
      await new Promise(iframe.contentWindow.requestAnimationFrame.bind(iframe.contentWindow));
      return parseFloat(getComputedStyle(root.querySelector('p')).rotate);`,
    );
    expect(degrees).toBeCloseTo(40, 0);
  });

  test('SVG text and foreign objects hang from their own top', async () => {
    const moved = await outcome(
      `<svg width="600" height="400">
        <text x="400" y="50">a</text><text x="400" y="90" rotate="5">b</text>
        <foreignObject x="500" y="20" width="20" height="20"/>
      </svg>`,
      `const shapes = [...$('svg').children];
      const before = shapes.map(centre);
      await easedIn(ambient(shapes, { sway }));
      return shapes.map((shape, at) => distance(centre(shape), before[at]));`,
    );
    for (const pixels of moved as number[]) expect(Math.abs(pixels - 6)).toBeLessThan(3);
  });

  test('the anchor is right for what has no size yet, or is hidden', async () => {
    const origins = await outcome(
      `<style>.sized > * { display: block !important; width: 10px; height: 40px }</style>
      <main style="height: 50px"><img style="transform-origin: bottom"><p hidden></p>
        <p hidden style="transform: scale(2)"></p></main>`,
      `ambient('main > *', { sway, drift: true });
      $('main').className = 'sized';
      return [...$('main').children].map((child) => getComputedStyle(child).transformOrigin);`,
    );
    expect(origins).toEqual(['5px 40px', '5px 0px', '5px 20px']);
  });

  test('a transform attribute that is not in the style, as in Safari, is kept', async () => {
    const [moved, width] = (await outcome(
      `<svg width="400" height="200"><g transform="translate(100 20) scale(2)">
        <circle r="0.01"/><path d="M-2 0h4v45h-4z"/></g></svg>`,
      `const before = centre($('circle'));
      $('g').style.transform = 'none';
      await easedIn(ambient('g', { sway }));
      return [distance(centre($('circle')), before), $('g').getBoundingClientRect().width];`,
    )) as number[];
    expect(moved).toBeLessThan(0.1);
    expect(width).toBeGreaterThan(55);
  });

  test('a shape moves for as long as its picture is on screen', async () => {
    const degrees = await outcome(
      '<svg><circle cx="3000" r="5"/></svg>',
      `await easedIn(ambient('circle', { sway }));
      return parseFloat(style('circle').rotate);`,
    );
    expect(degrees).toBeCloseTo(40, 0);
  });

  test('an element keeps its SVG filter, and dims by fading', async () => {
    const light = await outcome(
      `<svg><filter id="glow"><feGaussianBlur stdDeviation="2"/></filter>
        <circle r="20" filter="url(#glow)" opacity="0.8"/></svg>`,
      `await easedIn(ambient('circle', { breathe: { range: 0.5 } }));
      return [style('circle').filter, style('circle').opacity];`,
    );
    expect(light).toEqual(['url("#glow")', '0.4']);
  });

  test('a camera’s parallax shows in the frame in which it is set', async () => {
    const shifts = await outcome(
      '<p>hill',
      `const motion = ambient('p', { parallax: { from: 'camera', depth: 1 } });
      const shifts = [];
      for (const x of [10, 20, 30]) {
        await frame();
        motion.setView([x, 0]);
        shifts.push(style('p').translate);
      }
      return shifts;`,
    );
    expect(shifts).toEqual(['10px', '20px', '30px']);
  });

  test('the browser drops neither its finished animations nor the page’s', async () => {
    const seen = await outcome(
      '<p id="a">a<p id="b" style="width: 10px; height: 40px">b',
      `$('#a').animate({ translate: '100px' }, { fill: 'forwards' });
      const shifted = ambient('#a', { parallax: { from: 'camera', depth: 1 } });
      shifted.setView([7, 0]);
      ambient('#b', { sway });
      const second = ambient('#b', { breathe: true, origin: 'left' });
      await easedIn(second);
      second.dispose();
      return [style('#a').translate, style('#b').transformOrigin];`,
    );
    expect(seen).toEqual(['107px', '5px 0px']);
  });
});
