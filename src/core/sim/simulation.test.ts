import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { errorOf } from '../../../test/support/errors.js';
import { Simulation } from './simulation.js';

class Counter extends Simulation {
  state = { count: 0 };
  constructor(stepsPerSecond = 60, kind = 'counter') {
    super(kind, stepsPerSecond);
  }
  update() {
    this.state.count++;
    this.emit({ time: this.time, type: 'late', name: '' });
    this.emit({ time: this.time - 0.001, type: 'early', name: '' });
  }
  capture = () => this.state;
  apply = (state) => void (this.state = state);
  channels = () => [];
}

describe('time', () => {
  test.each([24, 30, 59.94, 60, 144, 1000])('%d frames a second give the same steps', (fps) => {
    const counter = new Counter();
    const frames = Math.round(fps * 100);
    for (let frame = 0; frame < frames; frame++) counter.advance(1 / fps);
    expect(counter.steps).toBe(6000);
  });

  test('the time on display is the time fed, and lies within the last step', () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 0, max: 250 })), (frames) => {
        const counter = new Counter();
        let fed = 0;
        for (const milliseconds of frames) {
          counter.advance(milliseconds / 1000);
          expect(counter.displayTime).toBeCloseTo((fed += milliseconds / 1000), 6);
          expect(counter.time - counter.displayTime).toBeGreaterThanOrEqual(0);
          expect(counter.time - counter.displayTime).toBeLessThan(1 / 60);
        }
      }),
    );
  });

  test('a long gap counts as a quarter of a second, but a seek goes all the way', () => {
    const counter = new Counter();
    counter.advance(3600);
    counter.advance(Infinity);
    expect(counter.time).toBe(0.5);
    counter.seek(10.005);
    expect([counter.steps, counter.state.count]).toEqual([601, 601]);
    expect(counter.displayTime).toBeCloseTo(10.005, 9);
    expect(errorOf(() => counter.seek(1)).message).toMatch(/cannot seek back/);
  });

  test('pause and time scale', () => {
    const counter = new Counter();
    counter.paused = true;
    counter.advance(0.2);
    counter.step();
    expect(counter.steps).toBe(1);
    Object.assign(counter, { paused: false, timeScale: 0.5 });
    counter.advance(0.2);
    expect(counter.steps).toBe(7);
  });

  test.each([NaN, -1, undefined, '1'])('a time of %s is refused and does no harm', (bad) => {
    const counter = new Counter();
    for (const call of [
      () => counter.advance(bad),
      () => counter.seek(bad),
      () => (counter.timeScale = bad),
    ]) {
      expect(errorOf(call).code).toBe('invalid-call');
    }
    counter.advance(0.1);
    expect(counter.steps).toBe(6);
  });
});

describe('events', () => {
  test('come in order of time, until the listener stops', () => {
    const counter = new Counter();
    const heard = [];
    const stop = counter.on('*', ({ type }) => heard.push(type));
    counter.on('late', () => heard.push('only late'));
    counter.step();
    stop();
    counter.step();
    expect(heard).toEqual(['early', 'late', 'only late', 'only late']);
  });

  test('a listener cannot step, and one that throws costs the others nothing', () => {
    const counter = new Counter();
    let heard = 0;
    counter.on('early', () => counter.step());
    counter.on('late', () => heard++);
    expect(errorOf(() => counter.step()).message).toMatch(/inside its own step/);
    expect([counter.steps, heard]).toEqual([1, 1]);
  });

  test('a listener can dispose, which ends the run', () => {
    const counter = new Counter();
    counter.on('early', () => counter.dispose());
    counter.seek(5);
    expect(counter.steps).toBe(1);
    expect(errorOf(() => counter.advance(0.1)).message).toMatch(/disposed/);
  });
});

describe('saves', () => {
  test('keep every kind of value exactly, through JSON', () => {
    const [first, second] = [new Counter(), new Counter()];
    first.state = JSON.parse('{"count":3,"__proto__":{"$":"f32"}}');
    Object.assign(first.state, {
      odd: [-0, Infinity, NaN, 10n ** 30n],
      floats: Float32Array.of(1, 0.1, -0).subarray(1),
    });
    first.step();
    second.restore(JSON.parse(JSON.stringify(first.snapshot())));
    expect(second.state).toEqual(first.state);
    expect(Object.keys(second.state)).toContain('__proto__');
    expect([second.steps, second.hash()]).toEqual([1, first.hash()]);
  });

  test('survive a store that reorders keys', () => {
    const counter = new Counter();
    counter.state = { count: 1, another: 2 };
    counter.restore({ ...counter.snapshot(), state: { another: 2, count: 1 } });
    expect(counter.state.another).toBe(2);
  });

  test('open at another rate of steps, at the same time', () => {
    const [slow, quick] = [new Counter(30), new Counter(120)];
    slow.seek(2);
    expect(quick.restore(slow.snapshot()).kept).toEqual(['counter']);
    expect([quick.time, quick.steps]).toEqual([2, 240]);
  });

  class Doubled extends Counter {
    stateMigrations = [({ count }) => ({ count: 2 * count })];
  }

  test('of an earlier version go through its migrations, once', () => {
    const [old, current] = [new Counter(), new Doubled()];
    old.state = { count: 3 };
    current.restore(old.snapshot());
    current.restore(current.snapshot());
    expect(current.state).toEqual({ count: 6 });
  });

  test.each([
    [{ ...new Counter().snapshot(), version: 3 }, /newer Astir/],
    [{ ...new Counter().snapshot(), stateVersion: 2 }, /damaged/],
    [new Doubled().snapshot(), /newer Astir: its counter has version 2/],
    [{ ...new Counter().snapshot(), state: { count: 5 } }, /damaged/],
    [{ ...new Counter().snapshot(), steps: 9 }, /damaged/],
    [new Counter(60, 'flock').snapshot(), /of "flock"/],
    [null, /expected an Astir save/],
  ])('that do not fit are refused (%#)', (save, message) => {
    const counter = new Counter();
    counter.step();
    const before = counter.hash();
    expect(errorOf(() => counter.restore(save))).toMatchObject({
      code: 'invalid-save',
      message: expect.stringMatching(message),
    });
    expect(counter.hash()).toBe(before);
  });
});
