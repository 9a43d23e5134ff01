import { describe, expect, test } from 'vitest';
import { errorOf } from '../../test/support/errors.js';
import { createFigures } from '../core/draw/figures.js';
import { createAmbient, type Ambient, type AmbientOptions } from './index.js';

const EVERYTHING: AmbientOptions = {
  count: 4,
  sway: { degrees: 6 },
  breathe: true,
  drift: { travel: [0, -100] },
  rarely: { flicker: { seconds: [2, 5] }, gust: true, dart: true },
  parallax: true,
};
const MONTH = 30 * 86_400;

const row = (ambient: Ambient, index: number, time = ambient.time) =>
  ambient.channels().map((channel) => channel.read(index, time));
const series = (ambient: Ambient, channel: string, from: number, seconds: number, rate = 60) =>
  Array.from({ length: seconds * rate }, (_, at) => ambient.value(channel, 0, from + at / rate));
const changes = (values: number[]) => values.slice(1).map((value, at) => value - values[at]);
const largest = (values: number[]) => Math.max(...values.map(Math.abs));

test('a seed gives the same motion in every release', () => {
  const ambient = createAmbient({ ...EVERYTHING, seed: 7, count: 2000 });
  const sample = (index: number, time: number) =>
    ['sway', 'breathe', 'driftX', 'travelY', 'fade'].map((name) =>
      ambient.value(name, index, time),
    );
  expect([sample(0, 0), sample(3, 12.5), sample(1999, MONTH)]).toMatchInlineSnapshot(`
    [
      [
        4.795883237804722,
        0.8665096688414003,
        2.915217361089305,
        -34.421085390783965,
        1,
      ],
      [
        -4.790007721152707,
        0.9298571936055431,
        -5.724063988178358,
        -28.314407720260814,
        1,
      ],
      [
        1.6210350734962506,
        0.8881853547227068,
        -8.291352213391383,
        -19.24193604291487,
        1,
      ],
    ]
  `);
  const { next } = ambient.why(0);
  const during = [
    ambient.value('flicker', 0, next.flicker + 0.15),
    ambient.value('gust', 0, next.gust + 1),
    ambient.value('dartX', 0, next.dart + 0.5),
  ];
  expect({ next, during }).toMatchInlineSnapshot(`
    {
      "during": [
        0.5467458601493166,
        2.2748265625017856,
        -21.681009918368623,
      ],
      "next": {
        "dart": 17.670186783803093,
        "flicker": 1.2876397959145134,
        "gust": 15.903477422715673,
      },
    }
  `);
});

describe('the continuous layers', () => {
  test('with no layer named, things sway and breathe', () => {
    const names = (options: AmbientOptions) =>
      createAmbient(options)
        .channels()
        .map(({ name }) => name);
    expect(names({})).toEqual(['sway', 'breathe']);
    expect(names({ drift: true, dimensions: 3 })).toEqual(['driftX', 'driftY', 'driftZ']);
  });

  test.each([
    ['sway', { sway: { degrees: 6 } }, -6, 6],
    ['breathe', { breathe: { range: [0.2, 0.9] } }, 0.2, 0.9],
    ['driftX', { drift: { distance: [30, 5] } }, -30, 30],
    ['driftY', { drift: { distance: [30, 5] } }, -5, 5],
  ] as const)('%s fills its bounds and never passes them', (channel, options, low, high) => {
    const values = series(createAmbient(options), channel, 0, 1200, 20);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    expect(least).toBeGreaterThanOrEqual(low);
    expect(most).toBeLessThanOrEqual(high);
    expect(most - least).toBeGreaterThan(0.97 * (high - low));
  });

  test('a wave keeps its period on average', () => {
    const ambient = createAmbient({ sway: true });
    const values = series(ambient, 'sway', 0, 3600, 5);
    const cycles = values.filter((value, at) => value >= 0 && values[at - 1] < 0).length;
    expect(3600 / cycles / ambient.why().periods.sway!).toBeCloseTo(1, 2);
  });

  test.each(['sway', 'breathe', 'driftX'])('%s is as smooth after a year as at first', (name) => {
    const ambient = createAmbient({ sway: true, breathe: true, drift: true });
    const roughness = (from: number) => largest(changes(changes(series(ambient, name, from, 300))));
    expect(roughness(12 * MONTH)).toBeLessThan(1.5 * roughness(0));
  });

  test.each([1, 0.3])('a traveller is unseen as it goes back, at intensity %s', (intensity) => {
    const ambient = createAmbient({ drift: { travel: [0, -200] }, intensity });
    const fades = series(ambient, 'fade', 0, 60);
    const returns = changes(series(ambient, 'travelY', 0, 60)).flatMap((step, at) =>
      step > 20 ? [fades[at] + fades[at + 1]] : [],
    );
    expect(returns.length).toBeGreaterThan(5);
    expect(largest(returns)).toBe(0);
    expect(largest(fades)).toBe(1);
  });

  test('bulk values, single values and figures agree', () => {
    const ambient = createAmbient({ count: 3, sway: true, breathe: { of: 'scale' }, drift: true });
    ambient.seek(40);
    const figures = createFigures(3, 2);
    figures.position.fill(100);
    ambient.arrange(figures);
    expect(ambient.values('sway', new Float64Array(3), 40)[2]).toBe(ambient.value('sway', 2));
    expect(figures.rotation[2]).toBeCloseTo((ambient.value('sway', 2) * Math.PI) / 180, 6);
    expect(figures.scale).toEqual(ambient.values('breathe'));
    expect(figures.position[7]).toBeCloseTo(100 + ambient.value('driftY', 2), 4);
  });
});

describe('changes', () => {
  test('adding or removing an element moves no other', () => {
    const ambient = createAmbient(EVERYTHING);
    ambient.setView([1, 0]);
    ambient.seek(30);
    const before = [0, 2, 3].map((index) => row(ambient, index));
    expect(ambient.add([{ id: 'new', at: [1.5, 0] }, {}])).toBe(4);
    ambient.remove(1);
    expect(ambient.count).toBe(5);
    expect([0, 1, 2].map((index) => row(ambient, index))).toEqual(before);
  });

  test('a larger count leaves the first elements as they were', () => {
    const [few, many] = [5, 3000].map((count) => createAmbient({ count }));
    expect(row(many, 4, 100)).toEqual(row(few, 4, 100));
  });

  test('a phase comes from the identity, not the order', () => {
    const [a, b] = [0, 3].map((count) => createAmbient({ count, sway: { period: 8 } }));
    const [inA, inB] = [a, b].map((each) => each.value('sway', each.add({ id: 'porch' }), 9));
    expect(inA).toBe(inB);
    expect(a.value('sway', a.add({ id: 'hall' }), 9)).not.toBe(inA);
  });

  test('a new period takes over without a jump, and other layers keep theirs', () => {
    const ambient = createAmbient({ sway: { degrees: 6 }, breathe: true });
    ambient.seek(5000);
    const [sway, breathe] = [ambient.value('sway'), ambient.value('breathe', 0, 6000)];
    ambient.set({ sway: { period: 2 } });
    expect(ambient.value('sway')).toBeCloseTo(sway, 2);
    expect(ambient.why().periods.sway).toBeCloseTo(2, 5);
    expect(ambient.value('breathe', 0, 6000)).toBe(breathe);
  });

  test('a channel rests once its layer is off', () => {
    const ambient = createAmbient();
    const [sway, breathe] = ambient.channels();
    ambient.set({ sway: false, breathe: false });
    expect([sway.read(0, 3), breathe.read(0, 3)]).toEqual([0, 1]);
  });

  test('intensity eases to rest, even while the dial is being dragged', () => {
    const ambient = createAmbient(EVERYTHING);
    ambient.seek(10);
    const levels = Array.from({ length: 120 }, (_, frame) => {
      if (frame <= 30) ambient.set({ intensity: 1 - frame / 30 });
      ambient.step();
      return ambient.why().intensity;
    });
    expect(largest(changes(levels))).toBeLessThan(0.04);
    expect(levels[30]).toBeLessThan(0.9);
    expect(new Set(row(ambient, 0).map((value) => Math.abs(+value)))).toEqual(new Set([0, 1]));
  });

  test('parallax shifts by depth: at once for a camera, and easing for a pointer', () => {
    const [camera, pointer] = (['camera', 'pointer'] as const).map((from) => {
      const ambient = createAmbient({ count: 0, parallax: { from, distance: 10 } });
      ambient.add([{ depth: 0 }, { depth: 0.5 }, { depth: -1 }]);
      ambient.setView([1, -0.5]);
      return ambient;
    });
    expect([...camera.values('parallaxX')]).toEqual([0, 5, -10]);
    expect(pointer.value('parallaxY', 1)).toBe(0);
    expect(pointer.value('parallaxY', 1, 0.3)).toBeCloseTo(-1.25);
    expect(pointer.value('parallaxY', 1, 1)).toBe(-2.5);
  });
});

test('a restored save matches at every later step, with its rates and its events', () => {
  const original = createAmbient(EVERYTHING);
  original.remove(0);
  original.add({ id: 'late' });
  original.seek(20);
  original.set({ intensity: 0.5 });
  original.setView([1, 1]);
  original.advance(0.2);
  const copy = createAmbient(EVERYTHING);
  copy.restore(JSON.parse(JSON.stringify(original.snapshot())));
  const [told, retold] = [original, copy].map((ambient) => {
    const log: unknown[] = [ambient.add()];
    ambient.on('rare', (event) => log.push(event));
    for (let step = 0; step < 600; step++) {
      ambient.step();
      log.push(row(ambient, step % ambient.count));
    }
    return [...log, ambient.hash()];
  });
  expect(told.length).toBeGreaterThan(606);
  expect(retold).toEqual(told);
});

describe('bad input', () => {
  test.each<[unknown, RegExp]>([
    [{ sway: { degres: 5 } }, /^sway\.degres: .*Did you mean "degrees"/],
    [{ sway: { period: [9, 6] } }, /^sway\.period: .*reversed/],
    [{ sway: 5 }, /^sway: found 5, expected true, false or an object/],
    [{ breathe: { period: 0 } }, /^breathe\.period: .*from 0.2/],
    [{ rarely: { flikcer: true } }, /^rarely\.flikcer: .*Did you mean "flicker"/],
    [{ rarely: { gust: { seconds: 3, lasts: 4 } } }, /^rarely\.gust\.lasts: .*shortest gap/],
    [{ sway: true, rarely: { sway: { effect: 'gust' } } }, /^rarely\.sway: .*no other channel/],
    [JSON.parse('{"rarely":{"__proto__":true}}'), /reserved/],
    [{ count: 4_000_001 }, /limits\.elements/],
    [{ positions: [0, NaN, 0] }, /^positions: .*finite/],
    [{ count: 2, positions: [0, 0, 0] }, /^positions: found 3 numbers/],
  ])('%j is refused', (options, message) => {
    expect(errorOf(() => createAmbient(options as AmbientOptions)).message).toMatch(message);
  });

  test.each<[(ambient: Ambient) => unknown, RegExp]>([
    [(ambient) => ambient.set({ sway: false, rarely: { oops: true } }), /unknown effect/],
    [(ambient) => ambient.set({ intensity: NaN }), /^intensity/],
    [(ambient) => ambient.add([{}, { at: [Infinity, 0] }]), /^elements\[1\]\.at/],
    [(ambient) => ambient.add([{}, {}]), /past the limit of 5/],
    [(ambient) => ambient.remove([0, 4]), /^index: found 4/],
    [(ambient) => ambient.value('swya'), /Did you mean "sway"/],
    [(ambient) => ambient.value('sway', 0, NaN), /^time/],
    [(ambient) => ambient.values('sway', new Float32Array(3)), /^out/],
    [(ambient) => ambient.attribute('driftZ'), /unknown wave/],
  ])('a refused call changes nothing: %s', (call, message) => {
    const ambient = createAmbient({ ...EVERYTHING, limits: { elements: 5 } });
    const hash = ambient.hash();
    expect(errorOf(() => call(ambient)).message).toMatch(message);
    expect(ambient.hash()).toBe(hash);
  });

  test('no elements is fine, and a change after dispose is not', () => {
    const ambient = createAmbient({ ...EVERYTHING, count: 0 });
    ambient.step();
    expect(ambient.values('sway')).toHaveLength(0);
    ambient.dispose();
    expect(errorOf(() => ambient.add()).message).toMatch(/disposed/);
  });
});
