import type { Heap } from './kernel/heap.js';
import { Boid } from './kernel/layout.js';
import { cellBudget } from './grid.js';

const { Words } = Boid;

/**
 * The boids' records, in the order that the last sort left them. A boid's *slot* is its place in
 * that order, and its *index* is its place among the ids, which rise.
 */
export class Population {
  count = 0;
  capacity = 0;
  readonly heap: Heap;
  /** First words of the records, of their sorted copy, and so on. `end` is the first one free. */
  readonly records: number;
  sorted = 0;
  ids = 0;
  keys = 0;
  cells = 0;
  end: number;
  /** The records before the last step, in the same slots, for interpolation. */
  #before: 'sorted' | 'kept' | 'none' = 'none';
  #kept = new Float32Array(0);
  #slots = new Int32Array(0);
  #slotsKnown = false;

  constructor(heap: Heap, start: number) {
    this.heap = heap;
    this.records = this.end = start;
    this.#arrange(0);
  }

  /** Returns whether it had to grow, which overwrites whatever lay past `end`. */
  reserve(count: number): boolean {
    if (count <= this.capacity) return false;
    const ids = this.idList().slice();
    this.keepBefore();
    this.#arrange(Math.max(count, Math.ceil(this.capacity * 1.5)));
    this.heap.ints.set(ids, this.ids);
    return true;
  }

  /** The live records. Growth detaches the view. */
  recordList(): Int32Array {
    return this.heap.ints.subarray(this.records, this.records + this.count * Words);
  }

  idList(): Int32Array {
    return this.heap.ints.subarray(this.ids, this.ids + this.count);
  }

  idAt(index: number): number {
    return this.heap.ints[this.ids + index];
  }

  /** The first word of a boid's record, or 0 if there is no such boid. */
  recordOf(id: number): number {
    const index = this.#indexOf(id);
    if (index < 0) return 0;
    if (!this.#slotsKnown) {
      const { ints } = this.heap;
      if (this.#slots.length < this.count) this.#slots = new Int32Array(this.capacity);
      for (let slot = 0; slot < this.count; slot++) {
        this.#slots[ints[this.records + slot * Words + Boid.Index]] = slot;
      }
      this.#slotsKnown = true;
    }
    return this.records + this.#slots[index] * Words;
  }

  /** Holds each record as it was before the last step, `beforeOffset` words from the record. */
  get before(): Float32Array {
    return this.#before === 'kept' ? this.#kept : this.heap.floats;
  }

  get beforeOffset(): number {
    if (this.#before === 'none') return 0;
    return (this.#before === 'sorted' ? this.sorted : 0) - this.records;
  }

  /** Call before the sorted copy is overwritten between steps. */
  keepBefore(): void {
    if (this.#before !== 'sorted') return;
    if (this.#kept.length < this.count * Words)
      this.#kept = new Float32Array(this.capacity * Words);
    this.#kept.set(this.heap.floats.subarray(this.sorted, this.sorted + this.count * Words));
    this.#before = 'kept';
  }

  /** The records were replaced: by a step, if `stepped`. */
  changed(stepped: boolean): void {
    this.#before = stepped ? 'sorted' : 'none';
    this.#slotsKnown = false;
  }

  /** Takes in records just written past the last, and gives them ids that rise from `firstId`. */
  admit(count: number, firstId: number): void {
    const { ints } = this.heap;
    for (let made = 0; made < count; made++, this.count++) {
      ints[this.records + this.count * Words + Boid.Index] = this.count;
      ints[this.ids + this.count] = firstId + made;
    }
    this.#slotsKnown = false;
  }

  /** The boids from this slot on have been where they are since before the last step. */
  forgetBefore(slot: number): void {
    if (this.#before === 'none') return;
    if (this.#before === 'kept' && this.#kept.length < this.count * Words) {
      const old = this.#kept;
      (this.#kept = new Float32Array(this.capacity * Words)).set(old);
    }
    const from = this.records + slot * Words;
    const fresh = this.heap.floats.subarray(from, this.records + this.count * Words);
    this.before.set(fresh, from + this.beforeOffset);
  }

  /** Returns how many of the ids it had. The rest keep their order. */
  remove(ids: Iterable<number>): number {
    const { ints } = this.heap;
    const newIndex = new Int32Array(this.count);
    for (const id of ids) newIndex[this.#indexOf(id)] = -1;
    let kept = 0;
    for (let index = 0; index < this.count; index++) {
      if (newIndex[index] < 0) continue;
      ints[this.ids + kept] = ints[this.ids + index];
      newIndex[index] = kept++;
    }
    const { before, beforeOffset } = this;
    for (let slot = 0, to = this.records; slot < this.count; slot++) {
      const from = this.records + slot * Words;
      const index = newIndex[ints[from + Boid.Index]];
      if (index < 0) continue;
      for (let word = 0; word < 7 && to < from; word++) {
        before[to + beforeOffset + word] = before[from + beforeOffset + word];
        ints[to + word] = ints[from + word];
      }
      ints[to + Boid.Index] = index;
      to += Words;
    }
    const removed = this.count - kept;
    this.count = kept;
    this.#slotsKnown = false;
    return removed;
  }

  #indexOf(id: number): number {
    if (id >= 0 && id < this.count && this.idAt(id) === id) return id;
    let low = 0;
    for (let high = this.count; low < high;) {
      const middle = (low + high) >> 1;
      if (this.idAt(middle) < id) low = middle + 1;
      else high = middle;
    }
    return low < this.count && this.idAt(low) === id ? low : -1;
  }

  #arrange(capacity: number): void {
    const ids = this.records + 2 * capacity * Words;
    const end = ids + 2 * capacity + cellBudget(capacity) + 1;
    this.heap.reserve(end);
    this.capacity = capacity;
    this.sorted = this.records + capacity * Words;
    this.ids = ids;
    this.keys = ids + capacity;
    this.cells = ids + 2 * capacity;
    this.end = end;
  }
}
