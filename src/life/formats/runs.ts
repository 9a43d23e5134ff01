import { quote } from '../../core/error.js';
import { unknownState } from '../pattern.js';
import type { Rule } from '../rule.js';
import type { TreeBuilder } from '../tree/builder.js';
import type { Source } from './source.js';

/** Runs are shorter than this. Golly cannot edit beyond it either. */
export const RUN_LIMIT = 1_000_000_000;
const LETTERS = 24;
const [ZERO, NINE, UPPER_A, LOWER_A] = [48, 57, 65, 97];

/** The letters for a state in a rule with more than two. */
export function lettersOf(state: number): string {
  if (!state) return '.';
  const [group, letter] = [Math.floor((state - 1) / LETTERS), (state - 1) % LETTERS];
  return (group ? 'pqrstuvwxy'[group - 1] : '') + String.fromCharCode(UPPER_A + letter);
}

/** Reads run-length encoded cells, a line at a time. A count or a state may span two lines. */
export class RunReader {
  readonly #source: Source;
  readonly #builder: TreeBuilder;
  readonly #rule: Rule;
  readonly #dialect: 'rle' | 'mcell';
  /** The letter that adds 24 to the state after it. Each later one adds 24 more. */
  readonly #firstPrefix: number;
  #x = 0;
  #y = 0;
  #count = 0;
  #group = 0;

  constructor(source: Source, builder: TreeBuilder, dialect: 'rle' | 'mcell') {
    this.#source = source;
    this.#builder = builder;
    this.#rule = source.rule();
    this.#dialect = dialect;
    this.#firstPrefix = (dialect === 'rle' ? 'p' : 'a').charCodeAt(0);
  }

  /** Returns false once the closing `!` is met. */
  read(line: string): boolean {
    for (let at = 0; at < line.length; at++) {
      const code = line.charCodeAt(at);
      if (code >= ZERO && code <= NINE) {
        this.#count = this.#count * 10 + code - ZERO;
        if (this.#count >= RUN_LIMIT) {
          throw this.#source.error('a run count of a billion or more', 'a shorter run');
        }
      } else if (line[at] === '!') return false;
      else this.#take(line[at], code);
    }
    return true;
  }

  /** Throws if the text stopped in the middle of a run. */
  finish(): void {
    if (this.#group) throw this.#source.error('half of a state at the end', 'a letter from A to X');
  }

  #take(letter: string, code: number): void {
    const isRle = this.#dialect === 'rle';
    const isBinary = this.#rule.states === 2;
    if (code >= UPPER_A && code < UPPER_A + LETTERS) {
      const state = this.#group * LETTERS + code - UPPER_A + 1;
      this.#group = 0;
      // MCell stores the colours of a two-state rule as states.
      return this.#run(isBinary && !isRle ? 1 : state);
    }
    if (!this.#group) {
      if (letter === '.' || (isRle && letter === 'b')) return this.#run(0);
      if (isRle && letter === 'o') return this.#run(1);
      if (letter === '$') return this.#endRows();
      // Old two-state files mark parts of a pattern with x, y or z.
      if (isRle && isBinary && code >= LOWER_A + 23 && code < LOWER_A + 26) return this.#run(1);
      if (code >= this.#firstPrefix && code < this.#firstPrefix + 10) {
        this.#group = code - this.#firstPrefix + 1;
        return;
      }
    }
    if (letter.trim()) throw this.#source.error(quote(letter), 'a count, a cell, "$" or "!"');
  }

  #run(state: number): void {
    if (state >= this.#rule.states) throw unknownState(state, this.#rule, this.#source.place);
    const length = this.#count || 1;
    if (state) this.#builder.run(this.#x, this.#y, length, state);
    this.#x += length;
    this.#count = 0;
    this.#checkReach(this.#x);
  }

  #endRows(): void {
    this.#y += this.#count || 1;
    this.#x = this.#count = 0;
    this.#checkReach(this.#y);
  }

  #checkReach(offset: number): void {
    if (offset > 1e15) throw this.#source.error('over 10^15 cells in a line', 'a macrocell file');
  }
}
