/** Paints a 3D level without WebGL: flat-shaded triangles, through a depth buffer. */
import type { Figures, LevelDrawable } from '../../core/draw/drawing.js';
import { cross, dot, subtract, unit, vectorAt, type Vec3 } from '../../core/math/vec3.js';
import type { Brush } from '../../scene/looks/canvas/brush.js';
import { contextOf } from '../../scene/looks/canvas/palette.js';
import { between } from '../../nav/mesh/geometry.js';
import type { Viewport } from './viewport.js';

const SUN = unit([0.55, 1.5, 1.1]);
/** The opacity of a figure that the level hides, so that it can still be followed. */
const HIDDEN = 0.3;

/** A device pixel, and its `scale`: the inverse of depth, which is linear across a triangle. */
type Spot = readonly [x: number, y: number, scale: number];

/** The part of a triangle that is before the camera. */
function spotsOf({ project, viewport }: Brush, corners: readonly Vec3[]): Spot[] {
  const spotOf = (point: Vec3): Spot[] =>
    project(...point) ? [[viewport.x, viewport.y, viewport.scale]] : [];
  return corners.flatMap((corner, at) => {
    const next = corners[(at + 1) % 3];
    const spot = spotOf(corner);
    if (!spot.length !== project(...next)) return spot;
    let [before, behind] = spot.length ? [corner, next] : [next, corner];
    for (let halving = 0; halving < 24; halving++) {
      const middle = between(before, behind, 0.5);
      if (project(...middle)) before = middle;
      else behind = middle;
    }
    return [...spot, ...spotOf(before)];
  });
}

/** Keeps its picture until the camera moves. */
export class LevelPainter {
  #canvas: CanvasImageSource | undefined;
  #view = '';
  #width = 0;
  #height = 0;
  #nearness = new Float32Array(0);

  paint(brush: Brush, level: LevelDrawable, viewport: Viewport): void {
    const { context } = brush;
    const { width, height } = context.canvas;
    const view = JSON.stringify([width, height, viewport.frame, viewport.camera]);
    if (view !== this.#view && width && height)
      this.#canvas = this.#render(brush, level, viewport.camera.from as Vec3);
    this.#view = view;
    if (this.#canvas) context.drawImage(this.#canvas, 0, 0);
  }

  /** The figures, with those behind the level faded. `middle` is how far up each is tested. */
  fade({ project, viewport }: Brush, figures: Figures, middle: number): Figures {
    if (!this.#canvas) return figures;
    const opacity = figures.opacity.map((shown, index) => {
      const [x, y, z] = vectorAt(figures.position, 3 * index);
      if (!project(x, y + middle, z) || viewport.x < 0 || viewport.x >= this.#width) return shown;
      const pixel = Math.floor(viewport.y) * this.#width + Math.floor(viewport.x);
      return this.#nearness[pixel] > viewport.scale ? shown * HIDDEN : shown;
    });
    return { ...figures, opacity };
  }

  #render(brush: Brush, { positions, paint }: LevelDrawable, camera: Vec3): CanvasImageSource {
    const { width, height } = brush.context.canvas;
    const canvas = brush.palette.createCanvas(width, height);
    const image = contextOf(canvas).createImageData(width, height);
    [this.#width, this.#height] = [width, height];
    this.#nearness = new Float32Array(width * height);
    for (let triangle = 0; triangle < positions.length / 9; triangle++) {
      const [a, b, c] = [0, 3, 6].map((corner) => vectorAt(positions, 9 * triangle + corner));
      const normal = unit(cross(subtract(b, a), subtract(c, a)));
      const side = Math.sign(dot(normal, subtract(camera, a)));
      if (side <= 0 && !paint[4 * triangle + 3]) continue;
      const light = 0.5 + 0.45 * side * dot(normal, SUN);
      const color = vectorAt(paint, 4 * triangle).map((part) => 255 * (part * light) ** (1 / 2.2));
      const spots = spotsOf(brush, [a, b, c]);
      for (let at = 2; at < spots.length; at++)
        this.#fill(image.data, [spots[0], spots[at - 1], spots[at]], [...color, 255]);
    }
    contextOf(canvas).putImageData(image, 0, 0);
    return canvas;
  }

  /** Row by row, between the two edges that the middle of the row crosses. */
  #fill(pixels: Uint8ClampedArray, spots: Spot[], color: readonly number[]): void {
    const [top, middle, bottom] = spots.sort((a, b) => a[1] - b[1]);
    const cut = (a: Spot, b: Spot, y: number): Spot => between(a, b, (y - a[1]) / (b[1] - a[1]));
    const end = Math.min(this.#height, bottom[1] - 0.5);
    for (let row = Math.max(0, Math.ceil(top[1] - 0.5)); row < end; row++) {
      const y = row + 0.5;
      const [long, short] = [
        cut(top, bottom, y),
        y < middle[1] ? cut(top, middle, y) : cut(middle, bottom, y),
      ];
      const [left, right] = long[0] < short[0] ? [long, short] : [short, long];
      const slope = (right[2] - left[2]) / (right[0] - left[0]);
      const last = Math.min(this.#width, right[0] - 0.5);
      for (let column = Math.max(0, Math.ceil(left[0] - 0.5)); column < last; column++) {
        const pixel = row * this.#width + column;
        const nearness = left[2] + slope * (column + 0.5 - left[0]);
        if (nearness <= this.#nearness[pixel]) continue;
        this.#nearness[pixel] = nearness;
        for (let part = 0; part < 4; part++) pixels[4 * pixel + part] = color[part];
      }
    }
  }
}
