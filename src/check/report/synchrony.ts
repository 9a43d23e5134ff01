import type { Analysis } from '../analyse.js';
import { synchrony } from '../faults/realignment.js';
import { phaseAt } from '../signal/rhythm.js';
import { across, chart, label, placeOfTime, section, timeMarks } from './chart.js';
import { markup, type Markup } from './markup.js';

const HEIGHT = 140;
const TOP = 22;
const POINTS = 1200;
const MAX_RHYTHMS = 500;
const MAX_MARKED = 40;

/** How nearly the rhythms are in line over time: those that realign, or else all. */
export function synchronyChart({ survey, result }: Analysis): Markup {
  const { seconds } = survey.grid;
  const realignment = result.findings.find(({ kind }) => kind === 'realignment');
  const chosen = new Set(realignment?.channels);
  const rhythms = survey.rhythms.filter(({ signal }) => !realignment || chosen.has(signal.name));
  const title = 'Synchrony';
  if (rhythms.length < 2)
    return section(title, 'Fewer than two channels have a rhythm, so none can line up.', markup``);
  const few = rhythms.filter((_, at) => at % Math.ceil(rhythms.length / MAX_RHYTHMS) === 0);
  const heights = Array.from({ length: POINTS }, (_, point) => {
    const level = synchrony(few.map((rhythm) => phaseAt(rhythm, (seconds * point) / (POINTS - 1))));
    return HEIGHT - (HEIGHT - TOP) * level;
  });
  const { at = Infinity, period = 0 } = realignment ?? {};
  const moments = Array.from({ length: MAX_MARKED }, (_, turn) => at + turn * period).filter(
    (time) => time <= seconds,
  );
  const marks = moments.map((time, turn) => {
    const x = placeOfTime(time, seconds);
    const text = turn % Math.ceil(moments.length / 12) ? '' : `${time.toFixed(1)} s`;
    return markup`<path class="moment" d="M${x} ${TOP - 6}V${HEIGHT}"/><text class="mark fault" x="${x}" y="11">${text}</text>`;
  });
  const body = markup`${marks}<polyline class="line free" points="${across(heights)}"/>${label('in line', TOP)}${label('scattered', HEIGHT - 4)}`;
  const caption = realignment
    ? 'How nearly the group is in line. Each realignment is marked.'
    : 'How nearly all the rhythms are in line. In a living scene this never settles, and its peaks are irregular.';
  return section(title, caption, chart('Synchrony over time', HEIGHT, timeMarks(seconds), body));
}
