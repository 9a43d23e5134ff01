import { AstirError, quote } from '../../core/error.js';
import { parseOptions } from '../../core/options/parse.js';
import { amount } from '../../life/schema.js';

function exactly(text: string): bigint | undefined {
  const plain = text
    .trim()
    .replace(/^\+/, '')
    .replace(/(?<=\d)[,_](?=\d{3}(?!\d))/g, '');
  const power = /^(\d{1,9})(?:\^|\*\*)(\d{1,3})$/.exec(plain);
  if (power) return BigInt(power[1]) ** BigInt(power[2]);
  const [, digits, decimals = '', exponent = '0'] =
    /^(\d+)(?:\.(\d*))?(?:e\+?(\d{1,3}))?$/i.exec(plain) ?? [];
  if (digits === undefined) return undefined;
  const scaled = BigInt(digits + decimals) * 10n ** BigInt(exponent);
  const divisor = 10n ** BigInt(decimals.length);
  return scaled % divisor ? undefined : scaled / divisor;
}

/** Reads `1000`, `1,000`, `1e18` or `2^20`, exactly. */
export function generationsFlag(text: string): bigint {
  const count = exactly(text);
  if (count !== undefined) return parseOptions(amount, count, ['--generations']);
  const reason = `found ${quote(text)}, expected a whole number, 0 or more, such as 1000, 1e18 or 2^20`;
  throw new AstirError('invalid-option', reason, { path: ['--generations'] });
}
