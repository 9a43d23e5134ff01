/**
 * Columnar storage with dictionary encoding, as in Parquet. Rows of one shape become a column for each
 * field, so that a crowd's save names no key twice and holds its numbers in typed arrays.
 */

type Scalar = number | string | boolean;
type Fields = Record<string, unknown>;
type Scalars = readonly Scalar[] | Float64Array | Uint32Array | Uint16Array;

interface Field {
  readonly key: string;
  /** Which rows have it, unless all do. */
  readonly isPresent?: Column;
  readonly column: Column;
}

export type Column =
  | { readonly constant: Scalar }
  | { readonly values: Scalars }
  /** Each code is a place in the dictionary, or else says to take the next of the `others`. */
  | { readonly dictionary: Scalars; readonly codes: Uint8Array; readonly others: Scalars }
  | { readonly lengths: Column; readonly items: Column }
  | { readonly fields: readonly Field[] };

const NOT_IN_DICTIONARY = 255;
/** A code takes one byte and saves eight, so it pays if this share of the rows are in the dictionary. */
const MIN_DICTIONARY_SHARE = 1 / 8;
/** Rows in which a dictionary must show its worth. */
const TRIAL_ROWS = 4096;

function narrowest(values: Scalars): Scalars {
  let [isWhole, most] = [true, 0];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (typeof value !== 'number') return values;
    isWhole &&= value === value >>> 0;
    most = Math.max(most, value);
  }
  const numbers = values as ArrayLike<number>;
  if (!isWhole) return new Float64Array(numbers);
  return most <= 0xffff ? new Uint16Array(numbers) : new Uint32Array(numbers);
}

function scalarColumn(values: Scalars): Column {
  let alike = 1;
  while (alike < values.length && values[alike] === values[0]) alike++;
  if (alike === values.length) return { constant: values[0] };
  const dictionary = new Map<Scalar, number>();
  const codes = new Uint8Array(values.length);
  const others: Scalar[] = [];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    const code = dictionary.get(value) ?? dictionary.size;
    codes[row] = code;
    if (code === NOT_IN_DICTIONARY) others.push(value);
    else if (code === dictionary.size) dictionary.set(value, code);
    const isPoor = row === TRIAL_ROWS && others.length > row * (1 - MIN_DICTIONARY_SHARE);
    if (isPoor) return { values: narrowest(values) };
  }
  return { dictionary: narrowest([...dictionary.keys()]), codes, others: narrowest(others) };
}

/**
 * Takes rows one at a time, so that a crowd is walked once and its numbers are never boxed. The rows
 * are all scalars, all lists or all records, and so is each of their parts.
 */
class ColumnWriter {
  #rows = 0;
  #numbers = new Float64Array(8);
  /** Takes over from the numbers at the first text or flag. */
  #scalars: Scalar[] | undefined;
  #list: { lengths: ColumnWriter; items: ColumnWriter } | undefined;
  #fields: Map<string, { values: ColumnWriter; missingRows: number[] }> | undefined;

  add(row: unknown): void {
    if (typeof row === 'number' && !this.#scalars) this.#addNumber(row);
    else if (Array.isArray(row)) this.#addList(row);
    else if (typeof row === 'object') this.#addRecord(row as Fields);
    else {
      this.#scalars ??= [...this.#numbers.subarray(0, this.#rows)];
      this.#scalars.push(row as Scalar);
    }
    this.#rows++;
  }

  finish(): Column {
    if (!this.#rows) return { values: [] };
    if (this.#list)
      return { lengths: this.#list.lengths.finish(), items: this.#list.items.finish() };
    if (!this.#fields) return scalarColumn(this.#scalars ?? this.#numbers.subarray(0, this.#rows));
    const fields = [...this.#fields].map(([key, { values, missingRows }]): Field => {
      const column = values.finish();
      if (values.#rows === this.#rows) return { key, column };
      const isPresent = new Float64Array(this.#rows).fill(1, 0, values.#rows + missingRows.length);
      for (const row of missingRows) isPresent[row] = 0;
      return { key, column, isPresent: scalarColumn(isPresent) };
    });
    return { fields: fields.sort((a, b) => (a.key < b.key ? -1 : 1)) };
  }

  #addNumber(value: number): void {
    if (this.#rows === this.#numbers.length) {
      const larger = new Float64Array(2 * this.#rows);
      larger.set(this.#numbers);
      this.#numbers = larger;
    }
    // Adding 0 turns −0 into 0, as a dictionary would.
    this.#numbers[this.#rows] = value + 0;
  }

  #addList(row: readonly unknown[]): void {
    this.#list ??= { lengths: new ColumnWriter(), items: new ColumnWriter() };
    this.#list.lengths.add(row.length);
    for (let index = 0; index < row.length; index++) this.#list.items.add(row[index]);
  }

  #addRecord(row: Fields): void {
    this.#fields ??= new Map();
    for (const key in row) {
      const value = row[key];
      if (value === undefined) continue;
      let field = this.#fields.get(key);
      if (!field) {
        field = { values: new ColumnWriter(), missingRows: [] };
        this.#fields.set(key, field);
      }
      const { values, missingRows } = field;
      for (let at = values.#rows + missingRows.length; at < this.#rows; at++) missingRows.push(at);
      values.add(value);
    }
  }
}

/** A column of what `rowOf` gives for each item. */
export function toColumn<Item>(
  items: readonly Item[],
  rowOf: (item: Item) => unknown = (item) => item,
): Column {
  const writer = new ColumnWriter();
  for (const item of items) writer.add(rowOf(item));
  return writer.finish();
}

/** Returns a function that gives the next row each time that it is called. */
export function readRows<Row>(column: Column): () => Row {
  return readerOf(column) as () => Row;
}

function readerOf(column: Column): () => unknown {
  let row = 0;
  if ('constant' in column) return () => column.constant;
  if ('values' in column) return () => column.values[row++];
  if ('codes' in column) {
    const nextOther = readerOf({ values: column.others });
    return () => {
      const code = column.codes[row++];
      return code === NOT_IN_DICTIONARY ? nextOther() : column.dictionary[code];
    };
  }
  if ('lengths' in column) {
    const nextLength = readRows<number>(column.lengths);
    const nextItem = readerOf(column.items);
    return () => {
      const list = new Array<unknown>(nextLength());
      for (let index = 0; index < list.length; index++) list[index] = nextItem();
      return list;
    };
  }
  const fields = column.fields.map(({ key, column, isPresent = { constant: true } }) => ({
    key,
    nextValue: readerOf(column),
    nextIsPresent: readerOf(isPresent),
  }));
  // Engines keep a wide object quick only if it is made whole, and not a key at a time.
  const blank = Object.fromEntries(
    column.fields.filter(({ isPresent }) => !isPresent).map(({ key }) => [key, undefined]),
  );
  return () => {
    const record: Fields = { ...blank };
    for (const { key, nextValue, nextIsPresent } of fields) {
      if (nextIsPresent()) record[key] = nextValue();
    }
    return record;
  };
}
