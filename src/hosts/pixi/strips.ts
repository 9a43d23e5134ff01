/** Each figure is a strip of quads from tail to nose, so that a stroke can bend its picture. */
import type { Figures } from '../../core/draw/drawing.js';
import { lerp, TAU } from '../../core/math/scalar.js';
import type { Stroke } from '../../core/draw/stroke.js';

/** The part of a picture that is drawn, as fractions of its size. */
export type Part = readonly [left: number, top: number, right: number, bottom: number];

/** Pairs of vertices along a strip. Only a tail needs more than a quad's two. */
export function ribsOf(stroke: Stroke): number {
  return stroke === 'tail' ? 5 : 2;
}

export function stripUvs(
  count: number,
  ribs: number,
  [left, top, right, bottom]: Part,
): Float32Array {
  return Float32Array.from({ length: count * ribs * 4 }, (_, at) =>
    at % 2 ? lerp(top, bottom, (at >> 1) % 2) : lerp(left, right, ((at >> 2) % ribs) / (ribs - 1)),
  );
}

const QUAD = [0, 1, 2, 2, 1, 3];

export function stripIndices(count: number, ribs: number): Uint32Array {
  return Uint32Array.from({ length: count * (ribs - 1) * 6 }, (_, at) => {
    const quad = Math.floor(at / 6);
    return 2 * (quad + Math.floor(quad / (ribs - 1))) + QUAD[at % 6];
  });
}

/** Writes x, y for each vertex. `length` and `width` are the whole picture's, in world units. */
export function writeStrips(
  figures: Figures,
  stroke: Stroke,
  length: number,
  width: number,
  [left, top, right, bottom]: Part,
  into: Float32Array,
): void {
  const { count, position, heading, scale, phase } = figures;
  const ribs = ribsOf(stroke);
  const sways = stroke === 'tail';
  let to = 0;
  for (let index = 0; index < count; index++) {
    const hy = heading[index * 3 + 1] * scale[index];
    const hx = hy || heading[index * 3] ? heading[index * 3] * scale[index] : scale[index];
    const beat = phase[index] * TAU;
    const span = width * (stroke === 'wings' ? 0.7 + 0.3 * Math.cos(beat) : 1);
    const port = span * (top - 0.5);
    const starboard = span * (bottom - 0.5);
    for (let rib = 0; rib < ribs; rib++) {
      const aft = 1 - lerp(left, right, rib / (ribs - 1));
      const along = (0.5 - aft) * length;
      const aside = sways && aft ? 0.13 * length * aft * aft * Math.sin(beat - 3 * aft) : 0;
      const x = position[index * 3] + hx * along - hy * aside;
      const y = position[index * 3 + 1] + hy * along + hx * aside;
      into[to++] = x - hy * port;
      into[to++] = y + hx * port;
      into[to++] = x - hy * starboard;
      into[to++] = y + hx * starboard;
    }
  }
  // Spare strips shrink to a point, where they draw nothing and stretch no bounds.
  for (; to < into.length; to++) into[to] = count ? into[to % 2] : 0;
}
