import { WIDTH, HEIGHT, WALL, NIGHT, random, many, tag, path, gradient } from './svg.js';

function leaf(x: number, y: number, degrees: number, length: number, fill: string): string {
  const d = path`M0 0q${length * 0.45} ${-length * 0.36} ${length} 0q${-length * 0.55} ${length * 0.36} ${-length} 0`;
  return tag('path', { d, fill, transform: path`translate(${x} ${y})rotate(${degrees})` });
}

/** A stem with leaves on alternate sides. `degrees` is where it sets out; `curl`, how it turns. */
function sprig(
  x: number,
  y: number,
  degrees: number,
  curl: number,
  leaves: number,
  fill: string,
): string {
  let stem = path`M${x} ${y}`;
  const foliage = many(leaves, (index) => {
    const heading = degrees + (curl * index) / leaves;
    x += Math.cos((heading * Math.PI) / 180) * 7;
    y += Math.sin((heading * Math.PI) / 180) * 7;
    stem += path`L${x} ${y}`;
    const side = index === leaves - 1 ? 0 : index % 2 ? 52 : -52;
    return leaf(
      x,
      y,
      heading + side + random.between(-12, 12),
      random.between(13, 19) - (5 * index) / leaves,
      fill,
    );
  });
  const stalk = tag('path', { d: stem, fill: 'none', stroke: fill, 'stroke-width': 1.1 });
  const kind = y > WALL / 2 ? 'plant' : leaves > 4 ? 'vine' : 'tuft';
  return tag('g', { class: kind }, stalk + foliage);
}

function pergola(): string {
  const vines = (fill: string, count: number): string =>
    many(count, () => {
      const inward = WIDTH * 0.5 * random.next() ** 2.6;
      const x = random.chance(0.5) ? inward : WIDTH - inward;
      const hanging = 2 + Math.round(17 * random.next() * Math.exp(-inward / 75));
      const lean = random.between(-1, 1) * (hanging > 4 ? 35 : 80);
      return sprig(
        x,
        random.between(0, 12),
        90 + lean,
        -lean * (hanging > 4 ? 1.1 : 0.2),
        hanging,
        fill,
      );
    });
  return (
    vines('#33285a', 50) + tag('rect', { width: WIDTH, height: 13, fill: NIGHT }) + vines(NIGHT, 70)
  );
}

function wall(): string {
  const course = (y: number, height: number, fills: string[], shortest: number): string => {
    let stones = '';
    for (let x = random.between(-60, -4); x < WIDTH;) {
      const width = random.between(shortest, shortest * 1.7);
      stones += tag('rect', {
        x,
        y,
        width: width - 2.5,
        height,
        rx: 4,
        fill: fills[random.whole(0, fills.length - 1)],
      });
      x += width;
    }
    return stones;
  };
  const stone = ['#2f2243', '#2b1f3f', '#342547'];
  return [
    tag('rect', { y: WALL + 4, width: WIDTH, height: HEIGHT - WALL, fill: NIGHT }),
    course(WALL + 27, 22, stone, 52),
    course(WALL + 51.5, 26, stone, 52),
    course(WALL, 23, ['url(#coping)'], 120),
    tag('rect', { y: WALL + 23, width: WIDTH, height: 52, fill: 'url(#dark)' }),
  ].join('');
}

function pot(x: number, size: number, leaves: number): string {
  const top = WALL + 5 - size;
  const plant = many(9, (index) =>
    sprig(
      x + (index - 4) * size * 0.06,
      top,
      -90 + (index - 4) * 10,
      (index - 4) * 11,
      leaves - Math.abs(index - 4) + random.whole(0, 2),
      index % 2 ? NIGHT : '#2d2248',
    ),
  );
  const body = path`M${x - size * 0.55} ${top}h${size * 1.1}l${-size * 0.17} ${size}h${-size * 0.76}Z`;
  return (
    plant +
    tag('path', { d: body, fill: 'url(#clay)' }) +
    tag('rect', {
      x: x - size * 0.62,
      y: top - 3,
      width: size * 1.24,
      height: size * 0.22,
      rx: 2,
      fill: '#96504e',
    })
  );
}

export function terrace(): string {
  const defs = [
    gradient('coping', 'linear', [
      [0, '#d08a78'],
      [0.1, '#8a566a'],
      [0.42, '#5e3f5e'],
      [0.46, '#40304f'],
      [1, '#352746'],
    ]),
    gradient('dark', 'linear', [
      [0, NIGHT, 0.1],
      [1, NIGHT, 0.85],
    ]),
    gradient('clay', 'linear', [
      [0, '#5f3445'],
      [0.3, '#7b4249'],
      [1, '#472a43'],
    ]),
  ];
  return (
    tag('defs', {}, defs.join('')) +
    pergola() +
    wall() +
    pot(872, 38, 12) +
    pot(916, 25, 7) +
    pot(66, 28, 8)
  );
}
