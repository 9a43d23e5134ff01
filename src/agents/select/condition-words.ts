import type { Range } from '../../core/options/schema.js';
import { toClockText, toHour } from '../world/clock.js';
import type { Condition } from './behaviour.js';

function rangeInWords(level: number | Range, show: (value: number) => string): string {
  return typeof level === 'number' ? `${show(level)} or more` : level.map(show).join(' to ');
}

const percent = (share: number): string => `${Math.round(100 * share)}%`;

/** A condition as a clause, such as `it sees "wolf" within 5`. `isPast` says that it held once. */
export function conditionInWords(condition: Condition, isPast = false): string {
  const { sees, hears, knows, within, speed, hours, holds, needs, feels, facts, not, any } =
    condition;
  const is = isPast ? 'was' : 'is';
  const near = within === undefined ? '' : ` within ${within}`;
  const moving = speed === undefined ? '' : ` moving at ${rangeInWords(speed, String)}`;
  const does = (now: string, then: string, name: string | undefined, how = ''): string[] =>
    name === undefined ? [] : [`it ${isPast ? then : now} "${name}"${how}`];
  const inner = (part: Condition): string => conditionInWords(part, isPast);
  const span = hours?.map((time) => toClockText(toHour(time))).join(' and ');
  const clauses = [
    ...does('sees', 'saw', sees, near + moving),
    ...does('hears', 'heard', hears, near + moving),
    ...does('knows of', 'knew of', knows, near),
    ...does('holds', 'held', holds),
    ...(span ? [`it ${is} between ${span}`] : []),
    ...Object.entries({ ...needs, ...feels }).map(
      ([name, level = 0]) => `its ${name} ${is} at ${rangeInWords(level, percent)}`,
    ),
    ...Object.entries(facts ?? {}).map(
      ([name, value]) => `"${name}" ${is} ${[value].flat().join(' to ')}`,
    ),
    ...(not ? [`it ${is} not so that ${inner(not)}`] : []),
    ...(any ? [any.map(inner).join(' or ')] : []),
  ];
  return clauses.join(' and ') || 'it is always so';
}
