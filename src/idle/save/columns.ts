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

function narrowest(values: readonly Scalar[]): Scalars {
  if (!values.length || values.some((value) => typeof value !== 'number')) return values;
  const numbers = values as readonly number[];
  if (numbers.every((value) => value === (value & 0xffff))) return new Uint16Array(numbers);
  if (numbers.every((value) => value === value >>> 0)) return new Uint32Array(numbers);
  // Adding 0 turns −0 into 0, as the other encodings do.
  return new Float64Array(numbers).map((value) => value + 0);
}

function scalarColumn(values: readonly Scalar[]): Column {
  const [first] = values;
  if (values.every((value) => value === first)) return { constant: first === 0 ? 0 : first };
  const dictionary = new Map<Scalar, number>();
  const codes = new Uint8Array(values.length);
  const others: Scalar[] = [];
  values.forEach((value, row) => {
    const code = dictionary.get(value) ?? dictionary.size;
    codes[row] = code;
    if (code === NOT_IN_DICTIONARY) others.push(value);
    else if (code === dictionary.size) dictionary.set(value, code);
  });
  if (others.length > values.length * (1 - MIN_DICTIONARY_SHARE))
    return { values: narrowest(values) };
  return { dictionary: narrowest([...dictionary.keys()]), codes, others: narrowest(others) };
}

function listColumn(rows: readonly unknown[][]): Column {
  const lengths = rows.map((row) => row.length);
  const items = new Array<unknown>(lengths.reduce((sum, length) => sum + length, 0));
  let filled = 0;
  for (const row of rows) {
    for (let index = 0; index < row.length; index++) items[filled++] = row[index];
  }
  return { lengths: toColumn(lengths), items: toColumn(items) };
}

function recordColumn(rows: readonly Fields[]): Column {
  const valuesByKey = new Map<string, unknown[]>();
  rows.forEach((row, index) => {
    for (const key in row) {
      let values = valuesByKey.get(key);
      if (!values) valuesByKey.set(key, (values = new Array<unknown>(rows.length).fill(undefined)));
      values[index] = row[key];
    }
  });
  const fields = [...valuesByKey].flatMap(([key, values]): Field[] => {
    if (!values.includes(undefined)) return [{ key, column: toColumn(values) }];
    const present = values.filter((value) => value !== undefined);
    const isPresent = toColumn(values.map((value) => value !== undefined));
    return present.length ? [{ key, column: toColumn(present), isPresent }] : [];
  });
  return { fields: fields.sort((a, b) => (a.key < b.key ? -1 : 1)) };
}

/** The rows are all scalars, all lists or all records, and so is each of their parts. */
export function toColumn(rows: readonly unknown[]): Column {
  if (!rows.length) return { values: [] };
  if (Array.isArray(rows[0])) return listColumn(rows as unknown[][]);
  if (typeof rows[0] === 'object') return recordColumn(rows as Fields[]);
  return scalarColumn(rows as Scalar[]);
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
