import { WIDTH, HEIGHT, SHORE, WALL, SUN, random, many, tag, path, gradient } from './svg.js';

/** The height of a range of hills: a few unrelated waves under an envelope. */
function hills(base: number, envelope: (x: number) => number): (x: number) => number {
  const waves = [150, 67, 31, 13].map((length) => ({ length, phase: random.between(0, 7) }));
  return (x) => {
    const rough = waves.reduce(
      (sum, { length, phase }) => sum + (Math.sin(x / length + phase) * length) / 520,
      0,
    );
    return base - envelope(x) * (1 + rough);
  };
}

function land(height: (x: number) => number, fill: string): string {
  const outline = many(WIDTH / 5 + 1, (step) => path`L${step * 5} ${height(step * 5)}`);
  return tag('path', { d: `M0 ${SHORE}${outline}V${SHORE}Z`, fill });
}

function cloud(x: number, y: number, length: number, fill: string, opacity: number): string {
  const streaks = many(6, (index) => {
    const rx = length * random.between(0.3, 0.62);
    return tag('ellipse', {
      cx: x + random.between(-0.45, 0.45) * length,
      cy: y + index * 2.6,
      rx,
      ry: random.between(1.6, 3.6),
    });
  });
  return tag('g', { class: 'cloud', fill, opacity }, streaks);
}

function cypress(x: number, y: number, height: number, fill: string): string {
  const width = height * 0.2;
  return tag('path', {
    d: path`M${x} ${y - height}Q${x + width * 1.5} ${y - height * 0.2} ${x + width / 3} ${y + 2}h${-width / 1.5}Q${x - width * 1.5} ${y - height * 0.2} ${x} ${y - height}`,
    fill,
  });
}

function house(x: number, y: number, width: number, height: number, fill: string): string {
  const walls = tag('path', {
    d: path`M${x} ${SHORE}V${y - height}h-1.5l${width / 2 + 1.5} ${-width * 0.36}l${width / 2 + 1.5} ${width * 0.36}h-1.5V${SHORE}Z`,
    fill,
  });
  const windows = many(Math.floor(width / 6), (index) =>
    random.chance(0.62)
      ? tag('rect', {
          x: x + 2.6 + index * 5,
          y: y - height + 3,
          width: 2,
          height: 3,
          rx: 0.6,
          fill: '#ffd98c',
        })
      : '',
  );
  return walls + windows;
}

function village(): string {
  const fill = '#3d2c5a';
  const ground = hills(SHORE, (x) => Math.max(0, 40 * (1 - x / 300)) + Math.max(0, (x - 790) / 7));
  const trees = many(26, (index) => {
    const x = index < 16 ? random.between(0, 270) : random.between(815, WIDTH);
    return cypress(x, ground(x), random.between(12, 27), fill);
  });
  const houses = many(11, (index) => {
    const x = 36 + index * 17 + random.between(-4, 4);
    return house(
      x,
      ground(x) + random.between(0, 6),
      random.between(13, 20),
      random.between(9, 15),
      fill,
    );
  });
  return land(ground, fill) + trees + house(118, ground(118), 9, 36, fill) + houses;
}

function sky(): string {
  const stars = many(90, () => {
    const cy = 190 * random.next() ** 1.7;
    return tag('circle', {
      cx: random.between(0, WIDTH),
      cy,
      r: random.between(0.35, 1),
      fill: '#fff4e6',
      opacity: (1 - cy / 200) * random.between(0.3, 0.9),
    });
  });
  return [
    tag('rect', { width: WIDTH, height: SHORE, fill: 'url(#sky)' }),
    stars,
    tag('ellipse', { cx: SUN, cy: 352, rx: 520, ry: 210, fill: 'url(#afterglow)' }),
    cloud(120, 232, 150, '#f09a96', 0.3),
    cloud(800, 250, 190, '#f7a595', 0.32),
    cloud(540, 196, 120, '#d98aa6', 0.2),
    tag('circle', { cx: SUN, cy: 346, r: 92, fill: 'url(#halo)' }),
    tag('circle', { cx: SUN, cy: 346, r: 27, fill: '#fff5d6' }),
    cloud(215, 298, 130, '#ffdca8', 0.5),
    cloud(560, 304, 150, '#ffd2a2', 0.45),
  ].join('');
}

function lake(): string {
  const glitter = many(70, (index) => {
    const depth = index / 70;
    const rx = random.between(5, 24) * (0.7 + depth);
    return tag('ellipse', {
      class: 'glint',
      cx: SUN + random.normal() * (9 + depth * 24),
      cy: SHORE + 2 + depth * 78,
      rx,
      ry: 0.4 + depth * 0.6,
      fill: '#fff0c4',
      opacity: random.between(0.3, 0.85) * (1 - depth * 0.65),
    });
  });
  const ripples = many(60, () =>
    tag('ellipse', {
      class: 'ripple',
      cx: random.between(0, WIDTH),
      cy: random.between(SHORE + 4, WALL),
      rx: random.between(14, 60),
      ry: 0.5,
      fill: '#ffc8a8',
      opacity: random.between(0.08, 0.24),
    }),
  );
  const mirror = tag('use', {
    href: '#land',
    transform: `translate(0 ${SHORE * 1.62}) scale(1 -.62)`,
    opacity: 0.42,
  });
  return (
    tag('rect', { y: SHORE, width: WIDTH, height: HEIGHT - SHORE, fill: 'url(#lake)' }) +
    mirror +
    ripples +
    glitter
  );
}

export function distance(): string {
  const away = (x: number, floor: number, rise: number): number =>
    floor + rise * (1 - Math.exp(-(((x - SUN) / 260) ** 2)));
  const ranges =
    land(
      hills(SHORE, (x) => away(x, 30, 42)),
      'url(#far)',
    ) +
    land(
      hills(SHORE, (x) => away(x - 40, 12, 38)),
      'url(#middle)',
    ) +
    land(
      hills(SHORE, (x) => away(x - 70, 1, 26)),
      '#5b3f74',
    );
  const defs = [
    gradient('sky', 'linear', [
      [0, '#1f2052'],
      [0.26, '#453a7c'],
      [0.5, '#94578f'],
      [0.7, '#e57f84'],
      [0.86, '#ffb07e'],
      [1, '#ffd699'],
    ]),
    gradient('afterglow', 'radial', [
      [0, '#ffe2a0', 0.85],
      [0.35, '#ffb27a', 0.42],
      [1, '#ff8f7a', 0],
    ]),
    gradient('halo', 'radial', [
      [0.25, '#fff3c8', 0.85],
      [0.5, '#ffe6a8', 0.3],
      [1, '#ffe0a0', 0],
    ]),
    gradient('far', 'linear', [
      [0, '#b06c92'],
      [1, '#eb9a90'],
    ]),
    gradient('middle', 'linear', [
      [0, '#7f5288'],
      [1, '#b8728c'],
    ]),
    gradient('lake', 'linear', [
      [0, '#f7b48e'],
      [0.2, '#c97c90'],
      [0.55, '#5e4684'],
    ]),
  ];
  return (
    tag('defs', {}, defs.join('')) + sky() + tag('g', { id: 'land' }, ranges + village()) + lake()
  );
}
