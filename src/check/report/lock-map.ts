import type { Analysis } from '../analyse.js';
import { UNISON, type Lock } from '../faults/locks.js';
import { synchrony } from '../faults/realignment.js';
import { Sets } from '../sets.js';
import { phaseAt, type Rhythm } from '../signal/rhythm.js';
import type { Signal } from '../signal/signal.js';
import { chart, label, LEFT, section } from './chart.js';
import { markup, type Markup } from './markup.js';

const MAX_ROWS = 40;
const POINTS = 240;

function setsOf(locks: readonly Lock[]): Sets<Signal> {
  const sets = new Sets<Signal>();
  for (const { signals } of locks) sets.join(signals);
  return sets;
}

/** From 0 for rhythms that pass through every relationship, to 1 for those that keep one. */
function closeness(a: Rhythm | undefined, b: Rhythm | undefined, seconds: number): number {
  if (!a || !b || Math.abs(a.rate - b.rate) * seconds > POINTS / 10) return 0;
  const times = Array.from({ length: POINTS }, (_, point) => (seconds * point) / POINTS);
  return synchrony(times.map((time) => phaseAt(a, time) - phaseAt(b, time)));
}

/** A square for each pair of channels. `shown` has those at fault first. */
export function lockMap({ survey, locks }: Analysis, shown: readonly Signal[]): Markup {
  const rows = shown.slice(0, MAX_ROWS);
  const side = Math.max(14, Math.min(30, 300 / rows.length));
  const [unison, any] = [locks.filter(({ ratio }) => ratio === UNISON), locks].map(setsOf);
  const rhythms = new Map(survey.rhythms.map((rhythm) => [rhythm.signal, rhythm]));
  const relation = (a: Signal, b: Signal): [kind: string, words: string, strength: number] => {
    if (a.family === b.family) return ['own', 'one thing or group', 1];
    if (unison.find(a) === unison.find(b)) return ['fault', 'locked', 1];
    if (any.find(a) === any.find(b)) return ['geared', 'locked in a ratio', 1];
    return [
      'free',
      'free',
      0.12 + 0.88 * closeness(rhythms.get(a), rhythms.get(b), survey.grid.seconds),
    ];
  };
  const squares = rows.map((a, row) => [
    label(a.name, (row + 0.5) * side),
    rows.map((b, column) => {
      const [kind, words, strength] = relation(a, b);
      return markup`<rect class="${kind}" x="${LEFT + column * side}" y="${row * side}" width="${side - 1.5}" height="${side - 1.5}" rx="2" opacity="${strength}"><title>${a.name} and ${b.name}: ${words}</title></rect>`;
    }),
  ]);
  const which =
    shown.length > rows.length ? ` ${rows.length} of ${shown.length} channels are shown.` : '';
  const caption = `Columns are in the order of the rows. Orange pairs are locked, violet ones are locked in a ratio, and grey ones are one thing or group. The stronger the blue, the longer a free pair stays in step.${which}`;
  return section(
    'Locked pairs',
    caption,
    chart('Map of locked pairs', rows.length * side, [], markup`${squares}`),
  );
}
