import type { Survey } from '../signal/survey.js';
import { valueAt } from '../statistics.js';
import { inSeconds } from '../words.js';
import { across, chart, label, LEFT, RIGHT, section } from './chart.js';
import { markup, type Markup } from './markup.js';

const HEIGHT = 150;
const COLUMNS = 740;
const MAX_TICKS = 2000;
const ROUND_PERIODS = [0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 7, 10, 20, 30, 50, 100, 200, 500];

/** The summed spectrum against period, with a tick for each rhythm. */
export function spectrum({ power, rhythms, grid }: Survey, atFault: ReadonlySet<string>): Markup {
  const hertzPerBin = 1 / (2 * (power.length - 1) * grid.step);
  const slowest = Math.max(2 / grid.seconds, (rhythms.at(0)?.rate ?? 0) / 2.5);
  const fastest = Math.min(0.5 / grid.step, (rhythms.at(-1)?.rate ?? Infinity) * 2.5);
  const placeOf = (hertz: number): number =>
    LEFT + ((RIGHT - LEFT) * Math.log(fastest / hertz)) / Math.log(fastest / slowest);
  const binAt = (column: number): number =>
    (fastest * (slowest / fastest) ** (column / COLUMNS)) / hertzPerBin;
  const levels = Array.from({ length: COLUMNS }, (_, column) => {
    const [from, to] = [binAt(column + 1), binAt(column)];
    const within = power.subarray(Math.ceil(from), Math.ceil(to));
    return Math.sqrt(within.reduce((most, value) => Math.max(most, value), valueAt(power, from)));
  });
  const top = Math.max(...levels) || 1;
  const floor = HEIGHT - 26;
  const outline = across(levels.map((level) => floor - ((floor - 4) * level) / top));
  const ticks = rhythms
    .filter((_, at) => at % Math.ceil(rhythms.length / MAX_TICKS) === 0)
    .map(({ rate, signal: { name } }) => {
      const kind = atFault.has(name) ? 'fault' : 'free';
      return markup`<path class="tick ${kind}" d="M${placeOf(rate)} ${floor + 6}v16"><title>${name}: ${inSeconds(1 / rate)}</title></path>`;
    });
  const marks = ROUND_PERIODS.filter(
    (period) => 1 / period >= slowest && 1 / period <= fastest,
  ).map((period) => [placeOf(1 / period), `${period} s`] as const);
  const body = markup`<polygon class="area" points="${LEFT},${floor} ${outline}${RIGHT},${floor}"/>
    ${label('strength', floor / 2)}${label('each rhythm', floor + 14)}${ticks}`;
  const caption =
    'How much of the motion has each period. A living scene has many peaks, unevenly spaced. Rhythms at fault are orange.';
  return section('Rates', caption, chart('Spectrum of rates', HEIGHT, marks, body));
}
