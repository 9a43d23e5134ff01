import type { PosesDrawable, Shape } from '../../core/draw/drawing.js';
import type { Point } from '../../core/options/schema.js';

/** Each skeleton as rounded limbs, as thick as suits their length: for when there is no mesh. */
export function limbsOf({ figures, parents, matrices, color = '#f4ead8' }: PosesDrawable): Shape[] {
  const limbs: Shape[] = [];
  for (let figure = 0; figure < figures.count; figure++) {
    const pointOf = (joint: number): Point => {
      const at = (figure * parents.length + joint) * 16 + 12;
      return [matrices[at], matrices[at + 1], matrices[at + 2]];
    };
    for (let joint = 0; joint < parents.length; joint++) {
      if (parents[joint] < 0) continue;
      const [from, to] = [pointOf(parents[joint]), pointOf(joint)];
      const length = Math.hypot(...from.map((value, axis) => value - to[axis]));
      limbs.push({ type: 'capsule', from, to, radius: length * 0.1, fill: color });
    }
  }
  return limbs;
}
