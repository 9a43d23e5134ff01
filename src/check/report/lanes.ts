import { labelOf, type Sequence } from '../behaviour/segments.js';
import type { Grid } from '../signal/grid.js';
import type { Signal } from '../signal/signal.js';
import { across, chart, label, placeOfTime, section, timeMarks } from './chart.js';
import { markup, type Markup } from './markup.js';

const LANE = 28;
const MAX_LANES = 12;
/** Seconds shown. */
const OPENING = 120;
const MAX_POINTS = 900;
const MAX_SPELLS = 1000;
const COLOURS = [
  '#4c8bf5',
  '#f0883e',
  '#2fb593',
  '#c678dd',
  '#e5c04b',
  '#e8638c',
  '#56c2e6',
  '#9aa56b',
];

function unbroken(points: readonly Markup[], isPresent: (at: number) => boolean): Markup[][] {
  const runs: Markup[][] = [];
  points.forEach((point, at) => {
    if (!isPresent(at)) return;
    if (!at || !isPresent(at - 1)) runs.push([]);
    runs[runs.length - 1].push(point);
  });
  return runs;
}

/** The start of each numeric channel, drawn to one height. */
export function motionLanes(
  signals: readonly Signal[],
  grid: Grid,
  atFault: ReadonlySet<string>,
): Markup {
  const shown = signals.filter(({ text }) => !text).slice(0, MAX_LANES);
  if (!shown.length) return markup``;
  const seconds = Math.min(OPENING, grid.seconds);
  const cells = Math.floor(seconds / grid.step);
  const stride = Math.ceil(cells / MAX_POINTS);
  const lanes = shown.map(({ name, values, present }, lane) => {
    const few = [...values.subarray(0, cells).filter((_, at) => at % stride === 0)];
    const scale = (LANE / 2 - 3) / (Math.max(...few.map(Math.abs)) || 1);
    const middle = (lane + 0.5) * LANE;
    const points = across(few.map((value) => middle - value * scale));
    // A line through a gap would look like a rest.
    const lines = unbroken(points, (at) => present?.[at * stride] !== 0).map(
      (run) =>
        markup`<polyline class="line ${atFault.has(name) ? 'fault' : 'free'}" points="${run}"/>`,
    );
    return markup`${label(name, middle)}${lines}`;
  });
  const body = chart(
    'Channels over time',
    shown.length * LANE,
    timeMarks(seconds),
    markup`${lanes}`,
  );
  return section('Motion', 'How the recording begins.', body);
}

/** A bar for each segment of each behaviour. What a channel rests on is left blank. */
export function behaviourLanes(sequences: readonly Sequence[], grid: Grid): Markup {
  const title = 'Behaviours';
  if (!sequences.length) return section(title, 'No channel names a behaviour.', markup``);
  const seconds = Math.min(OPENING, grid.seconds);
  const colours = new Map<string, string>();
  const lanes = sequences.slice(0, MAX_LANES).map(({ name, segments, rest }, lane) => {
    const bars = segments
      .filter((segment) => segment.start < seconds && segment.name !== rest)
      .slice(0, MAX_SPELLS)
      .map((segment) => {
        const colour = colours.get(segment.name) ?? COLOURS[colours.size % COLOURS.length];
        colours.set(segment.name, colour);
        const [from, to] = [segment.start, Math.min(seconds, segment.end)].map((time) =>
          placeOfTime(time, seconds),
        );
        return markup`<rect x="${from}" y="${lane * LANE + 4}" width="${Math.max(0.8, to - from)}" height="${LANE - 8}" fill="${colour}"><title>${labelOf(segment.name)} at ${segment.start} s</title></rect>`;
      });
    return [label(name, (lane + 0.5) * LANE), bars];
  });
  const key = [...colours]
    .slice(0, 3 * COLOURS.length)
    .map(([name, colour]) => markup`<li><i style="background:${colour}"></i>${labelOf(name)}</li>`);
  const body = chart(
    'Timeline of behaviours',
    lanes.length * LANE,
    timeMarks(seconds),
    markup`${lanes}`,
  );
  return section(
    title,
    'What plays when. Rests are blank.',
    markup`${body}<ul class="key">${key}</ul>`,
  );
}
