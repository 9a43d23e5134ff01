// Samples two clips, blends them and multiplies down the skeleton, four joints at a time.
// ../layout.ts describes the memory, and ../twin.ts does the same sums in the same order.

const JOB_BYTES: usize = 96;
const GROUP_BYTES: usize = 160;
const ROTATION: usize = 48;
const SCALE: usize = 112;
/** In the scratch: six sets of series terms, then a 3×4 matrix for each of four joints. */
const LOCAL: usize = 96;

function mix(from: v128, to: v128, fraction: v128): v128 {
  return f32x4.add(from, f32x4.mul(f32x4.sub(to, from), fraction));
}

function sum(a: v128, x: v128, b: v128, y: v128): v128 {
  return f32x4.add(f32x4.mul(a, x), f32x4.mul(b, y));
}

function storeTerms(at: usize, t: f32): void {
  const gaps = f32x4.sub(f32x4.splat(t * t), f32x4(1, 4, 9, 16));
  v128.store(at, f32x4.div(gaps, f32x4(3, 10, 21, 36)));
}

/** sin(t·θ) / sin θ, from four terms of its series in cos θ − 1. */
function arcWeight(terms: usize, t: v128, lessOne: v128): v128 {
  const one = f32x4.splat(1);
  let total = f32x4.add(one, f32x4.mul(v128.load32_splat(terms, 12), lessOne));
  total = f32x4.add(one, f32x4.mul(f32x4.mul(v128.load32_splat(terms, 8), lessOne), total));
  total = f32x4.add(one, f32x4.mul(f32x4.mul(v128.load32_splat(terms, 4), lessOne), total));
  total = f32x4.add(one, f32x4.mul(f32x4.mul(v128.load32_splat(terms), lessOne), total));
  return f32x4.mul(t, total);
}

/** Interpolates four rotations at once, the short way round, and stores them at `out`. */
function slerp(from: usize, to: usize, t: v128, terms: usize, out: usize): void {
  const ax = v128.load(from);
  const ay = v128.load(from, 16);
  const az = v128.load(from, 32);
  const aw = v128.load(from, 48);
  const bx = v128.load(to);
  const by = v128.load(to, 16);
  const bz = v128.load(to, 32);
  const bw = v128.load(to, 48);
  const cosine = f32x4.add(inline.always(sum(ax, bx, ay, by)), inline.always(sum(az, bz, aw, bw)));
  const one = f32x4.splat(1);
  const lessOne = f32x4.sub(f32x4.abs(cosine), one);
  const first = inline.always(arcWeight(terms, f32x4.sub(one, t), lessOne));
  const sign = v128.and(f32x4.lt(cosine, f32x4.splat(0)), i32x4.splat(0x80000000));
  const second = v128.xor(inline.always(arcWeight(terms + 16, t, lessOne)), sign);
  v128.store(out, inline.always(sum(ax, first, bx, second)));
  v128.store(out, inline.always(sum(ay, first, by, second)), 16);
  v128.store(out, inline.always(sum(az, first, bz, second)), 32);
  v128.store(out, inline.always(sum(aw, first, bw, second)), 48);
}

function blendPart(a: usize, b: usize, frame: usize, tA: v128, tB: v128, weight: v128): v128 {
  const first = inline.always(mix(v128.load(a), v128.load(a + frame), tA));
  const second = inline.always(mix(v128.load(b), v128.load(b + frame), tB));
  return inline.always(mix(first, second, weight));
}

/** Dividing by the rotation's squared length makes up for what the series left out. */
function storeAxes(rotation: usize, sx: v128, sy: v128, sz: v128, out: usize): void {
  const x = v128.load(rotation);
  const y = v128.load(rotation, 16);
  const z = v128.load(rotation, 32);
  const w = v128.load(rotation, 48);
  const squared = f32x4.add(inline.always(sum(x, x, y, y)), inline.always(sum(z, z, w, w)));
  const twice = f32x4.div(f32x4.splat(2), squared);
  const one = f32x4.splat(1);
  const x2 = f32x4.mul(x, twice);
  const y2 = f32x4.mul(y, twice);
  const z2 = f32x4.mul(z, twice);
  v128.store(out, f32x4.mul(f32x4.sub(one, inline.always(sum(y, y2, z, z2))), sx));
  v128.store(out, f32x4.mul(inline.always(sum(x, y2, w, z2)), sx), 16);
  v128.store(out, f32x4.mul(f32x4.sub(f32x4.mul(x, z2), f32x4.mul(w, y2)), sx), 32);
  v128.store(out, f32x4.mul(f32x4.sub(f32x4.mul(x, y2), f32x4.mul(w, z2)), sy), 48);
  v128.store(out, f32x4.mul(f32x4.sub(one, inline.always(sum(x, x2, z, z2))), sy), 64);
  v128.store(out, f32x4.mul(inline.always(sum(y, z2, w, x2)), sy), 80);
  v128.store(out, f32x4.mul(inline.always(sum(x, z2, w, y2)), sz), 96);
  v128.store(out, f32x4.mul(f32x4.sub(f32x4.mul(y, z2), f32x4.mul(w, x2)), sz), 112);
  v128.store(out, f32x4.mul(f32x4.sub(one, inline.always(sum(x, x2, y, y2))), sz), 128);
}

function column(x: v128, y: v128, z: v128, local: usize): v128 {
  const two = inline.always(sum(x, v128.load32_splat(local), y, v128.load32_splat(local, 16)));
  return f32x4.add(two, f32x4.mul(z, v128.load32_splat(local, 32)));
}

function storeMatrix(parent: usize, local: usize, out: usize): void {
  const x = v128.load(parent);
  const y = v128.load(parent, 16);
  const z = v128.load(parent, 32);
  v128.store(out, inline.always(column(x, y, z, local)));
  v128.store(out, inline.always(column(x, y, z, local + 48)), 16);
  v128.store(out, inline.always(column(x, y, z, local + 96)), 32);
  v128.store(
    out,
    f32x4.add(inline.always(column(x, y, z, local + 144)), v128.load(parent, 48)),
    48,
  );
}

export function pose(
  count: i32,
  joints: i32,
  parents: usize,
  jobs: usize,
  scratch: usize,
  matrices: usize,
): void {
  const frame = <usize>((joints + 3) >> 2) * GROUP_BYTES;
  const local = scratch + LOCAL;
  const turns = local + 192;
  for (let copy = 0; copy < count; copy++) {
    const job = jobs + <usize>copy * JOB_BYTES;
    const out = matrices + <usize>copy * <usize>joints * 64;
    let a = <usize>load<u32>(job) * 4;
    let b = <usize>load<u32>(job, 4) * 4;
    for (let set: usize = 0; set < 3; set++) {
      const t = load<f32>(job + set * 4, 8);
      inline.always(storeTerms(scratch + set * 32, 1 - t));
      inline.always(storeTerms(scratch + set * 32 + 16, t));
    }
    const tA = v128.load32_splat(job, 8);
    const tB = v128.load32_splat(job, 12);
    const weight = v128.load32_splat(job, 16);
    for (let first = 0; first < joints; first += 4, a += GROUP_BYTES, b += GROUP_BYTES) {
      inline.always(slerp(a + ROTATION, a + frame + ROTATION, tA, scratch, turns));
      inline.always(slerp(b + ROTATION, b + frame + ROTATION, tB, scratch + 32, turns + 64));
      inline.always(slerp(turns, turns + 64, weight, scratch + 64, turns));
      const sx = inline.always(blendPart(a + SCALE, b + SCALE, frame, tA, tB, weight));
      const sy = inline.always(blendPart(a + SCALE + 16, b + SCALE + 16, frame, tA, tB, weight));
      const sz = inline.always(blendPart(a + SCALE + 32, b + SCALE + 32, frame, tA, tB, weight));
      inline.always(storeAxes(turns, sx, sy, sz, local));
      v128.store(local, inline.always(blendPart(a, b, frame, tA, tB, weight)), 144);
      v128.store(local, inline.always(blendPart(a + 16, b + 16, frame, tA, tB, weight)), 160);
      v128.store(local, inline.always(blendPart(a + 32, b + 32, frame, tA, tB, weight)), 176);
      const end = min(first + 4, joints);
      for (let joint = first; joint < end; joint++) {
        const parent = load<i32>(parents + <usize>joint * 4);
        const above = parent < 0 ? job + 32 : out + <usize>parent * 64;
        inline.always(
          storeMatrix(above, local + <usize>(joint - first) * 4, out + <usize>joint * 64),
        );
      }
    }
  }
}
