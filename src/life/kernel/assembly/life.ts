// Steps 128 cells at a time with adders made of bitwise operations. `plain.ts` is the twin.
import {
  BLOCK_WORDS,
  DYING_CHANGE,
  E,
  EVEN_BLOCK,
  HEADER_WORDS,
  IS_CONWAY,
  LAST_DYING,
  MISSING,
  N,
  NE,
  NW,
  ODD_BLOCK,
  PLANES,
  S,
  SE,
  STEPPED,
  SW,
  TERMS,
  TILES,
  W,
} from '../layout';

const PLANE_BYTES = BLOCK_WORDS * 4;
const LAST_ROWS = PLANE_BYTES - 16;

function setting(word: i32): i32 {
  return load<i32>(word * 4);
}

function term(index: i32): v128 {
  return v128.load(TERMS * 4 + index * 16);
}

/** `base`, plus `extra` wherever `input` is set, over GF(2). */
function plus(base: v128, input: v128, extra: v128): v128 {
  return v128.xor(base, v128.and(input, extra));
}

function fourTerms(first: i32, cell: v128, ones: v128): v128 {
  const even = plus(term(first), cell, term(first + 1));
  return plus(even, ones, plus(term(first + 2), cell, term(first + 3)));
}

function anyRule(cell: v128, ones: v128, twos: v128, fours: v128, eights: v128): v128 {
  const low = plus(
    inline.always(fourTerms(0, cell, ones)),
    twos,
    inline.always(fourTerms(4, cell, ones)),
  );
  const high = plus(
    inline.always(fourTerms(8, cell, ones)),
    twos,
    inline.always(fourTerms(12, cell, ones)),
  );
  return plus(plus(low, fours, high), eights, inline.always(fourTerms(16, cell, ones)));
}

/** Moves the dying cells on, and stores the planes that count them. Returns the live cells. */
function age(from: usize, to: usize, cell: v128, wanted: v128, planes: i32): v128 {
  const last = setting(LAST_DYING);
  let dying = i32x4.splat(0);
  let notLast = i32x4.splat(0);
  for (let plane = 1; plane < planes; plane++) {
    const bits = v128.load(from + plane * PLANE_BYTES);
    dying = v128.or(dying, bits);
    notLast = v128.or(notLast, v128.xor(bits, i32x4.splat(-((last >> (plane - 1)) & 1))));
  }
  const alive = v128.andnot(wanted, dying);
  let carry = v128.or(dying, v128.andnot(cell, alive));
  let changed = v128.load(DYING_CHANGE * 4);
  for (let plane = 1; plane < planes; plane++) {
    const bits = v128.load(from + plane * PLANE_BYTES);
    const next = v128.and(v128.xor(bits, carry), notLast);
    carry = v128.and(carry, bits);
    changed = v128.or(changed, v128.xor(next, v128.load(to + plane * PLANE_BYTES)));
    v128.store(to + plane * PLANE_BYTES, next);
  }
  v128.store(DYING_CHANGE * 4, changed);
  return alive;
}

function rowsAbove(block: usize, north: usize): v128 {
  return v128.shuffle<i32>(v128.load(north, LAST_ROWS), v128.load(block, LAST_ROWS), 3, 4, 5, 6);
}

function rowsBelow(block: usize, south: usize): v128 {
  return v128.shuffle<i32>(v128.load(block), v128.load(south), 1, 2, 3, 4);
}

function leftOf(cells: v128, west: v128): v128 {
  return v128.or(i32x4.shl(cells, 1), i32x4.shr_u(west, 31));
}

function rightOf(cells: v128, east: v128): v128 {
  return v128.or(i32x4.shr_u(cells, 1), i32x4.shl(east, 31));
}

/** The neighbours that a change faces, as a bit for each, and bit 8 for the block itself. */
function facing(all: v128, firstRows: v128, lastRows: v128): i32 {
  const top = i32x4.extract_lane(firstRows, 0);
  const bottom = i32x4.extract_lane(lastRows, 3);
  const corners =
    ((top & 1) << NW) | ((top >>> 31) << NE) | ((bottom & 1) << SW) | ((bottom >>> 31) << SE);
  const ends = (i32(top != 0) << N) | (i32(bottom != 0) << S);
  const sides =
    (i32(i32x4.bitmask(i32x4.shl(all, 31)) != 0) << W) | (i32(i32x4.bitmask(all) != 0) << E);
  return corners | ends | sides | (i32(v128.any_true(all)) << 8);
}

/**
 * Writes a block's next generation over `to`, and returns what `facing` makes of the difference.
 * Callers inline it with constant flags. With `alone`, the neighbours are ignored.
 */
function step(
  conway: bool,
  alone: bool,
  from: usize,
  to: usize,
  nw: usize,
  n: usize,
  ne: usize,
  w: usize,
  e: usize,
  sw: usize,
  s: usize,
  se: usize,
): i32 {
  const planes = setting(PLANES);
  if (!conway) v128.store(DYING_CHANGE * 4, i32x4.splat(0));
  // Each row's sum of three cells has a low and a high bit. A "pair" leaves out the middle cell.
  let cell = rowsAbove(from, n);
  let left = alone ? i32x4.shl(cell, 1) : leftOf(cell, rowsAbove(w, nw));
  let right = alone ? i32x4.shr_u(cell, 1) : rightOf(cell, rowsAbove(e, ne));
  let pairLow = v128.xor(left, right);
  let upLow = v128.xor(pairLow, cell);
  let upHigh = v128.or(v128.and(left, right), v128.and(pairLow, cell));
  cell = v128.load(from);
  left = alone ? i32x4.shl(cell, 1) : leftOf(cell, v128.load(w));
  right = alone ? i32x4.shr_u(cell, 1) : rightOf(cell, v128.load(e));
  pairLow = v128.xor(left, right);
  let pairHigh = v128.and(left, right);
  let low = v128.xor(pairLow, cell);
  let high = v128.or(pairHigh, v128.and(pairLow, cell));
  const firstBefore = v128.load(to);
  let changed = i32x4.splat(0);
  let change = changed;
  for (let at = 0; at < PLANE_BYTES; at += 16) {
    let below: v128;
    if (at < LAST_ROWS) {
      below = v128.load(from + at, 16);
      left = alone ? i32x4.shl(below, 1) : leftOf(below, v128.load(w + at, 16));
      right = alone ? i32x4.shr_u(below, 1) : rightOf(below, v128.load(e + at, 16));
    } else {
      below = rowsBelow(from, s);
      left = alone ? i32x4.shl(below, 1) : leftOf(below, rowsBelow(w, sw));
      right = alone ? i32x4.shr_u(below, 1) : rightOf(below, rowsBelow(e, se));
    }
    const nextPairLow = v128.xor(left, right);
    const nextPairHigh = v128.and(left, right);
    const downLow = v128.xor(nextPairLow, below);
    const downHigh = v128.or(nextPairHigh, v128.and(nextPairLow, below));
    const outerLow = v128.xor(upLow, downLow);
    const outerHigh = v128.xor(upHigh, downHigh);
    const carry = v128.or(v128.and(upLow, downLow), v128.and(outerLow, conway ? pairLow : low));
    let next: v128;
    if (conway) {
      // Two or three neighbours means exactly one of the four bits that are worth two.
      const odd = v128.xor(outerHigh, v128.xor(carry, pairHigh));
      const oneSide = v128.xor(v128.or(upHigh, downHigh), v128.or(carry, pairHigh));
      next = v128.and(v128.and(odd, oneSide), v128.or(v128.xor(outerLow, pairLow), cell));
    } else {
      const twos = v128.xor(outerHigh, high);
      const fours = v128.or(v128.and(upHigh, downHigh), v128.and(outerHigh, high));
      const over = v128.and(twos, carry);
      next = inline.always(
        anyRule(
          cell,
          v128.xor(outerLow, low),
          v128.xor(twos, carry),
          v128.xor(fours, over),
          v128.and(fours, over),
        ),
      );
      if (planes > 1) next = inline.always(age(from + at, to + at, cell, next, planes));
    }
    if (!alone) {
      change = v128.xor(next, v128.load(to + at));
      changed = v128.or(changed, change);
    }
    v128.store(to + at, next);
    upLow = low;
    upHigh = high;
    low = downLow;
    high = downHigh;
    pairLow = nextPairLow;
    pairHigh = nextPairHigh;
    cell = below;
  }
  if (alone) return 0;
  const faces = inline.always(facing(changed, v128.xor(firstBefore, v128.load(to)), change));
  return conway ? faces : faces | (i32(v128.any_true(v128.load(DYING_CHANGE * 4))) << 8);
}

function link(header: usize, side: i32): i32 {
  return load<i32>(header + side * 4);
}

function wake(flags: usize, header: usize, faces: i32, side: i32): void {
  // With no change on this side, the flag of tile 0 takes the store, which saves a branch.
  store<u8>(flags + (link(header, side) & -((faces >> side) & 1)), 1);
}

function stepAwake(
  conway: bool,
  count: i32,
  parity: i32,
  awake: usize,
  waking: usize,
  requests: usize,
): i32 {
  const blockBytes = setting(PLANES) * PLANE_BYTES;
  const stride = HEADER_WORDS * 4 + 2 * blockBytes;
  const now = HEADER_WORDS * 4 + parity * blockBytes;
  const later = HEADER_WORDS * 4 + (parity ^ 1) * blockBytes;
  const base = TILES * 4 + now;
  let stepped = 0;
  let requested = 0;
  store<u8>(awake, 0);
  for (let first = 0; first < count; first += 64) {
    let flags = awakeBits(awake + first);
    stepped += i32(popcnt(flags));
    for (; flags; flags &= flags - 1) {
      const tile = first + i32(ctz(flags));
      const header: usize = TILES * 4 + tile * stride;
      const faces = inline.always(
        step(
          conway,
          false,
          header + now,
          header + later,
          base + link(header, NW) * stride,
          base + link(header, N) * stride,
          base + link(header, NE) * stride,
          base + link(header, W) * stride,
          base + link(header, E) * stride,
          base + link(header, SW) * stride,
          base + link(header, S) * stride,
          base + link(header, SE) * stride,
        ),
      );
      store<u8>(waking + (tile & -(faces >> 8)), 1);
      wake(waking, header, faces, NW);
      wake(waking, header, faces, N);
      wake(waking, header, faces, NE);
      wake(waking, header, faces, W);
      wake(waking, header, faces, E);
      wake(waking, header, faces, SW);
      wake(waking, header, faces, S);
      wake(waking, header, faces, SE);
      const needed = faces & link(header, MISSING);
      if (needed) store<i32>(requests + 4 * requested++, (tile << 8) | needed);
    }
  }
  store<i32>(STEPPED * 4, stepped);
  return requested;
}

/** Takes 64 flags as bits, and clears them. */
function awakeBits(flags: usize): u64 {
  let bits: u64 = 0;
  for (let at = 0; at < 64; at += 16) {
    bits |= u64(i8x16.bitmask(i16x8.shl(v128.load(flags + at), 7))) << at;
    v128.store(flags + at, i32x4.splat(0));
  }
  return bits;
}

export function stepTiles(
  count: i32,
  parity: i32,
  awake: usize,
  waking: usize,
  requests: usize,
): i32 {
  return setting(IS_CONWAY)
    ? inline.always(stepAwake(true, count, parity, awake, waking, requests))
    : inline.always(stepAwake(false, count, parity, awake, waking, requests));
}

export function stepBlock(generations: i32): void {
  const conway = setting(IS_CONWAY);
  for (let done = 0; done < generations; done++) {
    const from: usize = (done & 1 ? ODD_BLOCK : EVEN_BLOCK) * 4;
    const to: usize = (done & 1 ? EVEN_BLOCK : ODD_BLOCK) * 4;
    if (conway) inline.always(step(true, true, from, to, 0, from, 0, 0, 0, 0, from, 0));
    else inline.always(step(false, true, from, to, 0, from, 0, 0, 0, 0, from, 0));
  }
}

export function population(count: i32, parity: i32): f64 {
  const blockBytes = setting(PLANES) * PLANE_BYTES;
  let block: usize = (TILES + HEADER_WORDS) * 4 + parity * blockBytes;
  let sums = i32x4.splat(0);
  for (let tile = 0; tile < count; tile++, block += HEADER_WORDS * 4 + 2 * blockBytes) {
    let bytes = i32x4.splat(0);
    for (let at = 0; at < PLANE_BYTES; at += 16) {
      let cells = i32x4.splat(0);
      for (let plane = 0; plane < blockBytes; plane += PLANE_BYTES) {
        cells = v128.or(cells, v128.load(block + plane + at));
      }
      bytes = i8x16.add(bytes, i8x16.popcnt(cells));
    }
    sums = i32x4.add(sums, i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(bytes)));
  }
  const halves = i64x2.add(i64x2.extend_low_i32x4_u(sums), i64x2.extend_high_i32x4_u(sums));
  return f64(i64x2.extract_lane(halves, 0) + i64x2.extract_lane(halves, 1));
}
