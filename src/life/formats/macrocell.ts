import { quote } from '../../core/error.js';
import { MAX_POWER } from '../box.js';
import { checkMemory, lengthened } from '../memory.js';
import { unknownState } from '../pattern.js';
import type { Rule } from '../rule.js';
import { translate } from '../tree/compose.js';
import { LEAF_LEVEL, paintRow } from '../tree/leaf.js';
import type { NodeStore } from '../tree/store.js';
import { emptyTree, MIN_LEVEL, type Tree } from '../tree/tree.js';
import type { Parsed, Source } from './source.js';

/** A line's level; then its four children or states, or a picture's 64 bits; then its node. */
const RECORD = 6;
const NODE = 5;
/** Stands in a record for the level of an 8 by 8 picture. */
const PICTURE = -3;
const NODE_LINE = /^(\d+)\s+(\d+)\s+(\d+)\s+(\d+)\s+(\d+)$/;

/** The numbered lines of a macrocell file. Those of a leaf's size and above become nodes at once. */
class NodeLines {
  readonly #source: Source;
  readonly #rule: Rule;
  readonly #store: NodeStore;
  #records: Int32Array = new Int32Array(RECORD * 64);
  #count = 0;

  constructor(source: Source) {
    this.#source = source;
    this.#rule = source.rule();
    this.#store = source.newStore();
  }

  add(line: string): void {
    const at = ++this.#count * RECORD;
    if (at === this.#records.length) {
      checkMemory(at * 8 + this.#store.bytes, this.#store.limit);
      this.#records = lengthened(this.#records, at * 2);
    }
    if (/^[.*$]/.test(line)) this.#addPicture(line, at);
    else this.#addBranch(line, at);
  }

  /** The last line is the root. */
  finish(): Tree {
    const store = this.#store;
    const at = this.#count * RECORD;
    const level = Math.abs(this.#records[at]);
    if (!this.#count) return emptyTree(store);
    // The root's south-east child starts at (0, 1).
    if (level >= MIN_LEVEL)
      return translate({ store, level, root: this.#records[at + NODE] }, 0n, 1n);
    const half = 1n << BigInt(level - 1);
    const root = store.join(0, 0, 0, this.#leafOf(this.#count));
    return translate({ store, level: MIN_LEVEL, root }, -half, 1n - half);
  }

  #addPicture(line: string, at: number): void {
    let [x, y] = [0, 0];
    for (const letter of line) {
      if (letter === '$') [x, y] = [0, y + 1];
      else if (x < 8 && y < 8 && (letter === '.' || letter === '*')) {
        this.#records[at + 1 + (y >> 2)] |= Number(letter === '*') << ((y & 3) * 8 + x++);
      } else throw this.#source.error(quote(line), 'up to 8 rows of 8 cells, as ".", "*" and "$"');
    }
    this.#records[at] = PICTURE;
  }

  #addBranch(line: string, at: number): void {
    const [level, ...children] = NODE_LINE.exec(line)?.slice(1).map(Number) ?? [0];
    if (level < 1 || level > MAX_POWER) {
      throw this.#source.error(quote(line), `a level from 1 to ${MAX_POWER}, then four nodes`);
    }
    for (const child of children) this.#checkChild(child, level);
    const records = this.#records;
    records[at] = level;
    records.set(children, at + 1);
    if (level === LEAF_LEVEL) records[at + NODE] = this.#leafOf(this.#count);
    if (level > LEAF_LEVEL) {
      records[at + NODE] = this.#store.joinEach(
        (index) => records[children[index] * RECORD + NODE],
      );
    }
  }

  #checkChild(child: number, level: number): void {
    const source = this.#source;
    if (level === 1) {
      if (child >= this.#rule.states) throw unknownState(child, this.#rule, source.place);
    } else if (child >= this.#count) {
      const target = child === this.#count ? 'itself' : `node ${child}, which comes later`;
      throw source.error(`that node ${this.#count} refers to ${target}`, 'only earlier nodes');
    } else if (child && Math.abs(this.#records[child * RECORD]) !== level - 1) {
      throw source.error(
        `node ${child} as a child of level ${level}`,
        `a node of level ${level - 1}`,
      );
    }
  }

  #leafOf(number: number): number {
    this.#store.draft.words.fill(0);
    this.#paint(number, 0, 0);
    return this.#store.addLeaf();
  }

  #paint(number: number, x: number, y: number): void {
    const [records, at, leaf] = [this.#records, number * RECORD, this.#store.draft];
    const level = records[at];
    for (let row = 0; level === PICTURE && row < 8; row++) {
      paintRow(leaf, ((records[at + 1 + (row >> 2)] >>> ((row & 3) * 8)) & 0xff) << x, y + row, 1);
    }
    for (let quadrant = 0; level > 0 && quadrant < 4; quadrant++) {
      const left = x + ((quadrant & 1) << (level - 1));
      const top = y + ((quadrant >> 1) << (level - 1));
      if (level === 1) paintRow(leaf, 1 << left, top, records[at + 1 + quadrant]);
      else this.#paint(records[at + 1 + quadrant], left, top);
    }
  }
}

export function readMacrocell(source: Source): Parsed {
  let nodes: NodeLines | undefined;
  let generation: bigint | undefined;
  let name: string | undefined;
  for (const line of source.lines()) {
    const rest = line.slice(2);
    if (line.startsWith('#R') && !nodes) source.nameRule(rest);
    else if (line.startsWith('#G')) generation = source.integer(rest, 'a generation');
    else if (line.startsWith('#N ')) name ??= rest.trim();
    else if (line.startsWith('#')) source.comment(line.replace(/^#(?:[CD]\b)?/, ''));
    else if (line && (nodes || !line.startsWith('[M2]')))
      (nodes ??= new NodeLines(source)).add(line);
  }
  return { tree: (nodes ?? new NodeLines(source)).finish(), rule: source.rule(), generation, name };
}
