import { BufferGeometry, Float32BufferAttribute, IcosahedronGeometry } from 'three';
import type { Stroke } from '../../../core/draw/stroke.js';

function fromTriangles(corners: readonly (readonly number[])[]): BufferGeometry {
  const geometry = new BufferGeometry();
  geometry.setAttribute('position', new Float32BufferAttribute(corners.flat(), 3));
  geometry.computeVertexNormals();
  return geometry;
}

function bird(): BufferGeometry {
  const half = (side: number): number[][] => [
    ...[
      [0, 0, 0.16],
      [0.24 * side, 0, 0.12],
      [0, 0, -0.1],
    ],
    ...[
      [0.24 * side, 0, 0.12],
      [0.5 * side, 0, -0.14],
      [0, 0, -0.1],
    ],
    ...[
      [0, 0, 0.32],
      [0.06 * side, 0, 0.08],
      [0, 0, -0.22],
    ],
    ...[
      [0, 0, -0.1],
      [0.09 * side, 0, -0.36],
      [0, 0, -0.33],
    ],
  ];
  return fromTriangles([...half(1), ...half(-1), [0, 0, 0.32], [0, -0.09, 0.06], [0, 0, -0.3]]);
}

function fish(): BufferGeometry {
  const girth = [
    [0.07, 0, 0.15],
    [0, 0.15, 0.15],
    [-0.07, 0, 0.15],
    [0, -0.13, 0.15],
  ];
  const body = girth.flatMap((corner, index) => {
    const next = girth[(index + 1) % 4];
    return [[0, 0, 0.5], corner, next, [0, 0, -0.3], next, corner];
  });
  return fromTriangles([...body, [0, 0, -0.26], [0, 0.15, -0.5], [0, -0.15, -0.5]]);
}

/** A model one unit across that faces +z, for a creature that moves by this stroke. */
export function creatureGeometry(stroke: Stroke): BufferGeometry {
  if (stroke === 'none') return new IcosahedronGeometry(0.5, 1);
  return stroke === 'wings' ? bird() : fish();
}
