import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createAmbient, type Ambient, type AmbientOptions } from './index.js';

const OPTIONS = { count: 4, sway: { degrees: 5 }, breathe: true };
const UNEDITED = { kept: ['ambient'], fresh: [], dropped: [], adjusted: [] };
const stored = (ambient: Ambient) => JSON.parse(JSON.stringify(ambient.snapshot()));
const sways = (ambient: Ambient) => [...ambient.values('sway')];

/** What was done to make the stored version 1 save. */
function played() {
  const ambient = createAmbient(OPTIONS);
  ambient.seek(3);
  ambient.remove(1);
  ambient.add([{ id: 'late', at: [9, 9] }, {}]);
  ambient.set({ sway: { degrees: 9, period: [2, 3] }, intensity: 0.5 });
  ambient.seek(3.5);
  return ambient;
}

function opened(options: AmbientOptions, save = stored(played())) {
  const ambient = createAmbient(options);
  return { ambient, report: ambient.restore(save) };
}

const some = fc.constantFrom;
const anyOptions = fc.record(
  {
    count: fc.nat(6),
    seed: some(1, 2),
    dimensions: some(2, 3),
    stepsPerSecond: some(60, 25),
    sway: some(true, false, { period: [2, 3] }),
    drift: some(true, { travel: [0, 9] }),
    parallax: some(true, { from: 'camera' }),
  },
  { requiredKeys: [] },
);
const anyCall = some<((ambient: Ambient) => unknown)[]>(
  (ambient) => ambient.add(),
  (ambient) => ambient.add({ id: 1, at: [3, 1], depth: 2 }),
  (ambient) => ambient.count && ambient.remove(0),
  (ambient) => ambient.count && ambient.remove(ambient.count - 1),
  (ambient) => ambient.set({ sway: { period: [4, 5] }, intensity: 0.5 }),
  (ambient) => ambient.set({ sway: false, rarely: { flicker: true } }),
  (ambient) => ambient.set({ sway: true, drift: { phase: 0 } }),
  (ambient) => ambient.setView([1, 0.5]),
  (ambient) => ambient.advance(0.2),
);

test('after any calls, a save resumes exactly, and opens under any other options', () => {
  const all = (ambient: Ambient) =>
    ambient
      .channels()
      .map(({ name }) => [...ambient.values(name, new Float64Array(ambient.count), 50)]);
  const property = fc.property(
    anyOptions,
    anyOptions,
    fc.array(anyCall),
    (before, after, calls) => {
      const original = createAmbient(before as AmbientOptions);
      for (const call of calls) call(original);
      const edited = opened(after as AmbientOptions, stored(original)).ambient;
      expect(all(edited).flat().every(Number.isFinite)).toBe(true);
      for (const [options, from] of [
        [before, original],
        [after, edited],
      ] as const) {
        const { ambient, report } = opened(options as AmbientOptions, stored(from));
        expect(report).toEqual(UNEDITED);
        for (const each of [ambient, from]) each.add();
        expect([all(ambient), ambient.hash()]).toEqual([all(from), from.hash()]);
      }
    },
  );
  fc.assert(property, { numRuns: 150 });
});

test('a save does not grow with the count', () => {
  const reeds = createAmbient({ count: 5000, sway: true, drift: true });
  reeds.set({ sway: { degrees: 9 } });
  reeds.remove(7);
  reeds.add();
  expect(JSON.stringify(reeds.snapshot()).length).toBeLessThan(1500);
});

test('under a larger count, the removed stay gone and the added go on, apart from the new', () => {
  const { ambient, report } = opened({ ...OPTIONS, count: 6 });
  expect(report.fresh).toEqual(['copies 4 to 5']);
  expect(ambient.count).toBe(7);
  const now = sways(ambient);
  sways(played()).forEach((sway, at) => expect(now[at < 3 ? at : at + 2]).toBeCloseTo(sway, 2));
  expect(new Set(ambient.field.state.elements.keys).size).toBe(7);
});

test('an edit beats a change to the same option, and all that is lost is told', () => {
  const { ambient, report } = opened({ count: 3, sway: { degrees: 18 } });
  expect(sways(ambient)).toEqual(
    sways(played())
      .toSpliced(2, 1)
      .map((sway) => 2 * sway),
  );
  expect(report.dropped).toEqual([
    'the change to sway.degrees, as the options were edited',
    'copy 3',
    'the motion "breathe"',
  ]);
});

test('a version 1 save keeps what was set, added and removed, unless it shows an edit', () => {
  const save = JSON.parse(readFileSync(new URL('testing/alone.v1.json', import.meta.url), 'utf8'));
  const { ambient, report } = opened(OPTIONS, save);
  expect([report, ambient.hash()]).toEqual([UNEDITED, played().hash()]);
  const edited = opened({ ...OPTIONS, count: 9 }, save);
  expect(edited.ambient.field.state.settings).toMatchObject({ sway: { degrees: 5 } });
  expect(edited.report.adjusted).toContain('the edited options replace the settings in the save');
});
