import { BufferGeometry, Float32BufferAttribute, IcosahedronGeometry, type Material } from 'three';
import type { Stroke } from '../../../core/stroke.js';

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

/** The name of the instanced attribute that holds turns through a stroke, from 0 up to 1. */
export const PHASE = 'boidPhase';

/** Each bends `transformed`, given the model's `reach` and the `beat` in radians. Tips lag roots. */
const BENDS = {
  wings: `float span = abs(position.x) / reach;
    transformed.y += reach * span * (0.3 + 0.4 * span) * sin(beat - 0.9 * span);`,
  tail: `float aft = 0.5 - 0.5 * position.z / reach;
    transformed.x += reach * 0.3 * aft * aft * sin(beat - 3.0 * aft);`,
};

/** Makes a built-in material bend its model with each instance's phase. */
export function addStroke(material: Material, geometry: BufferGeometry, stroke: Stroke): void {
  if (stroke === 'none') return;
  geometry.computeBoundingBox();
  const axis = stroke === 'wings' ? 'x' : 'z';
  const { min, max } = geometry.boundingBox ?? { min: { [axis]: 0 }, max: { [axis]: 0 } };
  const reach = Math.max(-min[axis], max[axis], 1e-6).toExponential(6);
  const bend = `{ float reach = ${reach}; float beat = 6.2831853 * ${PHASE}; ${BENDS[stroke]} }`;
  const compile = material.onBeforeCompile.bind(material);
  const key = material.customProgramCacheKey();
  material.onBeforeCompile = (shader, renderer): void => {
    compile(shader, renderer);
    // A material that two flocks share bends only once.
    if (shader.vertexShader.includes(PHASE)) return;
    const body = shader.vertexShader.replace('#include <begin_vertex>', `$&\n${bend}`);
    shader.vertexShader = `attribute float ${PHASE};\n${body}`;
  };
  material.customProgramCacheKey = (): string => key + bend;
  material.needsUpdate = true;
}
