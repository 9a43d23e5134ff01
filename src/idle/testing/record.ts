import { createIdle, type Idle, type IdleEvent, type IdleOptions } from '../index.js';

export const CAT = {
  clips: { swish: 1.2, yawn: 1.8, stretch: 1.5, blink: 0.2, startle: 0.6 },
  loop: 'swish',
  interval: [2, 4],
  breaks: [{ play: 'yawn', every: { turns: [2, 5] } }],
} as const;

export const EYES = { eyes: { breaks: [{ play: 'blink', every: { seconds: [2, 6] } }] } } as const;

export function record(idle: Idle, type = 'start') {
  const events: IdleEvent[] = [];
  idle.on(type, (event) => events.push(event));
  return events;
}

/** The events of a run. Times are exact at any step, so it takes long ones. */
export function run(options: IdleOptions, seconds: number, type = 'start') {
  const idle = createIdle({ stepsPerSecond: 1, ...options });
  const events = record(idle, type);
  idle.seek(seconds);
  return events;
}

export const namesOf = (events: IdleEvent[]) => events.map(({ name }) => name);
export const gapsOf = (values: number[]) => values.slice(1).map((value, at) => value - values[at]);
export const only = (events: IdleEvent[], name: string) => events.filter((e) => e.name === name);
export const secondsBetween = (events: IdleEvent[]) => gapsOf(events.map(({ time }) => time));
export const extremes = (values: number[]) => [Math.min(...values), Math.max(...values)];
export const share = <T>(values: T[], wanted: T) =>
  values.filter((value) => value === wanted).length / values.length;

export function turnsBetween(turns: IdleEvent[], name: string) {
  return gapsOf(turns.flatMap((event, at) => (event.name === name ? at : [])));
}

/** Steps until a clip starts. */
export function stepTo(idle: Idle, name: string) {
  const events = record(idle);
  const limit = idle.time + 600;
  while (!only(events, name).length) {
    if (idle.time > limit) throw new Error(`${name} never started`);
    idle.step();
  }
  return only(events, name)[0];
}
