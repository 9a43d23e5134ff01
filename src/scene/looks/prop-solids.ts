/** Built-in looks for objects in 3D, in metres, standing on the object's point. */
import type { Shape } from '../../core/draw/drawing.js';
import type { Point } from '../../core/options/schema.js';
import type { Prop } from './props.js';

const WOOD = '#c0925e';
const DARK_WOOD = '#7a5538';

export function solidsOf(prop: Prop, at: Point, size: readonly number[] | undefined): Shape[] {
  const [x, y, z = 0] = at;
  const box = (fill: string, [dx, base, dz]: number[], extent: [number, number, number]): Shape => {
    return { type: 'box', at: [x + dx, y + base + extent[1] / 2, z + dz], size: extent, fill };
  };
  const drum = (fill: string, base: number, radius: number, height: number): Shape => {
    return { type: 'cylinder', at: [x, y + base + height / 2, z], radius, height, fill };
  };
  const onLegs = (height: number, [width, depth]: readonly number[]): Shape[] => [
    ...[-1, 1].flatMap((along) =>
      [-1, 1].map((across) => {
        const foot = [across * (width / 2 - 0.07), 0, along * (depth / 2 - 0.07)];
        return box(DARK_WOOD, foot, [0.06, height - 0.05, 0.06]);
      }),
    ),
    box(WOOD, [0, height - 0.05, 0], [width, 0.05, depth]),
  ];
  switch (prop) {
    case 'table':
    case 'stall':
      return onLegs(0.75, size ?? [1.4, 0.8]);
    case 'bench':
      return onLegs(0.4, size ?? [1.4, 0.4]);
    case 'bed':
    case 'jetty':
      return [box(prop === 'bed' ? '#5b8fcf' : WOOD, [0, 0, 0], [0.9, 0.06, 1.6])];
    case 'cup':
      return [
        drum('#d9645a', 0, 0.045, 0.11),
        drum('#5a3a2a', 0.109, 0.037, 0.003),
        box('#d9645a', [0.058, 0.03, 0], [0.035, 0.055, 0.014]),
      ];
    case 'basket':
      return [drum('#c9a372', 0, 0.18, 0.16)];
    case 'well':
      return [drum('#8f949c', 0, 0.5, 0.6), drum('#3f86b0', 0.6, 0.38, 0.01)];
    case 'fire':
      return [drum('#8f949c', 0, 0.4, 0.1), drum('#f9a63a', 0.1, 0.16, 0.35)];
    case 'crate':
      return [box(WOOD, [0, 0, 0], [size?.[0] ?? 0.5, 0.5, size?.[1] ?? 0.5])];
  }
}
