/** Cells that stand for no value. */
const MISSING = /^(|nan|na|n\/a|null|[+-]?inf(inity)?|-|#[a-z/\d]+[!?]?)$/i;
const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** Whole thousands set apart by the other mark, a space or an apostrophe. */
const GROUPED = {
  '.': /^[+-]?[1-9]\d{0,2}([,\s'’]\d{3})+(\.\d*)?$/,
  ',': /^[+-]?[1-9]\d{0,2}([.\s'’]\d{3})+(,\d*)?$/,
};
const CLOCK = /^(?:(\d+):)?(\d+):(\d\d(?:[.,]\d+)?)$/;
const DATE = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)?$/;

const MINUS = 45;
const ZERO = 48;

export type DecimalMark = '.' | ',';

export function isMissing(cell: string): boolean {
  return MISSING.test(cell.trim());
}

/** A plain decimal of up to 15 digits, or NaN. One division gives it exactly, and far sooner than `Number`. */
function parseShort(cell: string, markCode: number): number {
  if (cell.length > 15) return NaN;
  const start = cell.charCodeAt(0) === MINUS ? 1 : 0;
  let digits = 0;
  let divisor = 0;
  for (let at = start; at < cell.length; at++) {
    const code = cell.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9) {
      digits = 10 * digits + (code - ZERO);
      divisor *= 10;
    } else if (code === markCode && !divisor && at > start) divisor = 1;
    else return NaN;
  }
  return cell.length > start ? (start ? -digits : digits) / (divisor || 1) : NaN;
}

/** A number as a spreadsheet may write it, or NaN. */
export function parseNumber(cell: string, mark: DecimalMark): number {
  const quick = parseShort(cell, mark.charCodeAt(0));
  if (!Number.isNaN(quick)) return quick;
  if (mark === '.' && PLAIN.test(cell)) return Number(cell);
  let text = cell.normalize('NFKC').trim().replace(/^'/, '').replace('\u2212', '-');
  text = text.replace(/^\((.*)\)$/, '-$1').replace(/\s?[%°]$/, '');
  if (GROUPED[mark].test(text)) text = text.replace(mark === '.' ? /[,\s'’]/g : /[.\s'’]/g, '');
  if (mark === ',') text = text.replace(',', '.');
  return PLAIN.test(text) ? Number(text) : NaN;
}

/** Seconds for a clock reading such as `01:30.5` or an ISO date and time, or NaN. */
export function parseClock(cell: string): number {
  const text = cell.trim();
  const date = DATE.exec(text);
  if (date) return Date.parse(text.replace(' ', 'T') + (date[2] ? '' : 'Z')) / 1000;
  const [, hours = 0, minutes, seconds] = CLOCK.exec(text) ?? [];
  return 3600 * Number(hours) + 60 * Number(minutes) + Number(seconds?.replace(',', '.'));
}

/** Goes by the cells that can be read only one way: `0,5` can, and `1,500` cannot. */
export function decimalMarkOf(cells: readonly string[], delimiter: string): DecimalMark {
  let commas = 0;
  for (const cell of cells) {
    const [withPoint, withComma] = [parseNumber(cell, '.'), parseNumber(cell, ',')];
    if (Number.isNaN(withPoint) && !Number.isNaN(withComma)) commas++;
    else if (cell.includes('.') && withPoint === withComma) commas--;
  }
  return commas > 0 || (commas === 0 && delimiter === ';') ? ',' : '.';
}
