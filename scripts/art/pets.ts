/** Draws the pets' artwork: a duck as GIFs, and a jelly as a Lottie animation. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import gifenc from 'gifenc';
import { ROOT } from '../paths.js';

const ASSETS = join(ROOT, 'examples/assets');
const SIDE = 20;
const INKS = '.ywok';
const PALETTE = [
  [0, 0, 0],
  [255, 214, 74],
  [235, 172, 40],
  [242, 120, 46],
  [54, 40, 48],
];
const HEAD = '.yyy.../yyyyy../yyykyoo/yyyyyo./.yyy...';
const DOZING = HEAD.replace('yyyky', 'yykky');
const QUACKING = '.yyy.../yyykyoo/yyyyy../yyyyyoo/.yyy...';
const BODY = 'y......yyy./yyyyyyyyyyy/yywwwwyyyyy/.yywwyyyyyy/..yyyyyyyy.';
const FLAPPING = 'y.www..yyy./yywwwwyyyyy/yyyywwyyyyy/.yyyyyyyyyy/..yyyyyyyy.';
const LEGS = ['.o..o../.oo.oo.', 'o....o./oo...oo', '..oo.../..ooo..', '.o..oo./.oo....'];

type Stamp = readonly [rows: string, x: number, y: number];
type Frame = readonly [milliseconds: number, ...Stamp[]];

function duck(
  milliseconds: number,
  { legs = 0, dip = 0, lift = 0, head = HEAD, body = BODY },
): Frame {
  return [
    milliseconds,
    [LEGS[legs], 6, 17 - lift],
    [body, 3, 12 - lift],
    [head, 9, 7 + dip - lift],
  ];
}

const DUCK: Record<string, readonly Frame[]> = {
  idle: [duck(900, {}), duck(700, { dip: 1 }), duck(600, {}), duck(120, { head: DOZING })],
  walk: [1, 2, 3, 2].map((legs) => duck(120, { legs, dip: legs % 2 })),
  happy: [2, 4, 5, 4, 2, 0].map((lift, at) =>
    duck(80, { lift, head: QUACKING, body: at % 2 ? BODY : FLAPPING }),
  ),
  held: [1, 3].map((legs) => duck(110, { legs, head: QUACKING, body: legs > 1 ? BODY : FLAPPING })),
  sleep: [10, 11].map((y): Frame => [1300, [BODY, 3, 14], [DOZING, 9, y]]),
};

for (const [clip, frames] of Object.entries(DUCK)) {
  const gif = gifenc.GIFEncoder({ auto: false });
  gif.writeHeader();
  frames.forEach(([delay, ...stamps], index) => {
    const pixels = new Uint8Array(SIDE * SIDE);
    for (const [rows, left, top] of stamps) {
      rows
        .split('/')
        .forEach((row, y) =>
          [...row].forEach(
            (ink, x) => ink === '.' || (pixels[(top + y) * SIDE + left + x] = INKS.indexOf(ink)),
          ),
        );
    }
    const clear = { transparent: true, transparentIndex: 0, dispose: 2 };
    gif.writeFrame(pixels, SIDE, SIDE, { palette: PALETTE, first: !index, delay, ...clear });
  });
  gif.finish();
  writeFileSync(join(ASSETS, `duck/${clip}.gif`), gif.bytes());
}

const fixed = (k: unknown): object => ({ a: 0, k });
const EASED = { i: { x: 0.6, y: 1 }, o: { x: 0.4, y: 0 } };
const keyed = (keys: readonly (readonly [frame: number, ...value: number[]])[]): object => ({
  a: 1,
  k: keys.map(([t, ...s]) => ({ t, s, ...EASED })),
});

function oval(at: number[], size: object, colour: number[]): object {
  const still = {
    p: fixed([0, 0]),
    a: fixed([0, 0]),
    s: fixed([100, 100]),
    r: fixed(0),
    o: fixed(100),
  };
  const fill = { ty: 'fl', c: fixed([...colour, 1]), o: fixed(100) };
  return { ty: 'gr', it: [{ ty: 'el', p: fixed(at), s: size }, fill, { ty: 'tr', ...still }] };
}

/** Frame, height off the ground, and how far it is squashed. */
const POSES = [
  [0, 0, 0],
  [30, 0, 5],
  [60, 0, 0],
  [64, 0, 14],
  [71, 14, -10],
  [78, 0, 0],
  [82, 0, 22],
  [91, 46, -18],
  [100, 0, 18],
  [108, 0, 0],
  [110, 0, 18],
  [155, 0, 26],
  [200, 0, 18],
];
const eye = keyed([
  [44, 8, 13],
  [46, 8, 2],
  [49, 8, 13],
  [108, 8, 13],
  [110, 11, 2],
]);
const [INK, MINT] = [
  [0.15, 0.2, 0.25],
  [0.36, 0.8, 0.68],
];
const jelly = {
  ...{ v: '5.7.0', fr: 30, ip: 0, op: 200, w: 140, h: 140 },
  markers: [
    { cm: 'idle', tm: 0, dr: 60 },
    { cm: 'walk', tm: 60, dr: 18 },
    { cm: 'happy', tm: 78, dr: 30 },
    { cm: 'sleep', tm: 110, dr: 90 },
  ],
  layers: [
    {
      ...{ ty: 4, ip: 0, op: 200, st: 0 },
      ks: {
        ...{ a: fixed([0, 0, 0]), r: fixed(0), o: fixed(100) },
        p: keyed(POSES.map(([frame, height]) => [frame, 70, 130 - height, 0])),
        s: keyed(POSES.map(([frame, , squash]) => [frame, 100 + squash, 100 - squash, 100])),
      },
      shapes: [
        oval([6, -34], eye, INK),
        oval([24, -34], eye, INK),
        oval([-16, -46], fixed([16, 9]), [0.8, 0.97, 0.92]),
        oval([0, -30], fixed([74, 60]), MINT),
        oval([0, -14], fixed([82, 28]), MINT),
      ],
    },
  ],
};
writeFileSync(join(ASSETS, 'jelly.json'), `${JSON.stringify(jelly)}\n`);
