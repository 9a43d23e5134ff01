import type { Geometry, Shape } from '../../core/draw/drawing.js';
import type { Point } from '../../core/options/schema.js';
import type { Brush } from '../../scene/looks/canvas/brush.js';

type Spot = readonly [x: number, y: number];

const PLAIN = '#f4ead8';
const RING_POINTS = 32;

function spotsOf({ project, viewport }: Brush, points: readonly Point[]): Spot[] {
  return points.flatMap(([x, y, z = 0]): Spot[] =>
    project(x, y, z) ? [[viewport.x, viewport.y]] : [],
  );
}

/** The outline round some points, by Andrew's monotone chain: the silhouette of a convex solid. */
function hull(spots: Spot[]): Spot[] {
  const half = (ordered: Spot[]): Spot[] => {
    const chain: Spot[] = [];
    for (const spot of ordered) {
      while (chain.length > 1) {
        const [a, b] = chain.slice(-2);
        if ((b[0] - a[0]) * (spot[1] - a[1]) > (b[1] - a[1]) * (spot[0] - a[0])) break;
        chain.pop();
      }
      chain.push(spot);
    }
    return chain.slice(0, -1);
  };
  const ordered = spots.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...half(ordered), ...half([...ordered].reverse())];
}

function ring<T>(at: (cos: number, sin: number) => T): T[] {
  return Array.from({ length: RING_POINTS }, (_, index) => {
    const angle = (index / RING_POINTS) * 2 * Math.PI;
    return at(Math.cos(angle), Math.sin(angle));
  });
}

function silhouette(brush: Brush, shape: Exclude<Geometry, { type: 'sphere' | 'text' }>): Spot[] {
  if ('points' in shape) return spotsOf(brush, shape.points);
  if (shape.type === 'capsule') {
    const ends = [shape.from, shape.to].flatMap((end) =>
      spotsOf(brush, [end]).flatMap(([x, y]) => {
        const radius = shape.radius * brush.viewport.scale;
        return ring((cos, sin): Spot => [x + cos * radius, y + sin * radius]);
      }),
    );
    return hull(ends);
  }
  const [x, y, z = 0] = shape.at;
  const sides = [-0.5, 0.5];
  const corners = sides.flatMap((up): Point[] => {
    if (shape.type === 'cylinder') {
      const { radius, height } = shape;
      if (shape.at.length === 2) return ring((cos, sin) => [x + cos * radius, y + sin * radius]);
      // In slices, so that a tall one still shows when its ends are behind the camera.
      return [1, 0.25].flatMap((part) =>
        ring((cos, sin): Point => [x + cos * radius, y + up * height * part, z + sin * radius]),
      );
    }
    const [width, height, depth = 0] = shape.size;
    return sides.flatMap((a) =>
      sides.map((b): Point => [x + a * width, y + up * height, z + b * depth]),
    );
  });
  return hull(spotsOf(brush, corners));
}

function paintShape(brush: Brush, shape: Shape): void {
  const { context, viewport } = brush;
  context.beginPath();
  if (shape.type === 'text') {
    const [spot] = spotsOf(brush, [shape.at]);
    if (!spot) return;
    const pixels = shape.size ? shape.size * viewport.scale : viewport.frame.height / 42;
    context.font = `600 ${pixels.toFixed(2)}px Inter, system-ui, sans-serif`;
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    context.strokeStyle = shape.stroke ?? 'transparent';
    context.lineWidth = pixels / 4;
    context.strokeText(shape.text, ...spot);
    context.fillStyle = shape.fill ?? PLAIN;
    return context.fillText(shape.text, ...spot);
  }
  if (shape.type === 'sphere') {
    for (const [x, y] of spotsOf(brush, [shape.at])) {
      context.arc(x, y, Math.abs(shape.radius) * viewport.scale, 0, 2 * Math.PI);
    }
  } else {
    for (const [x, y] of silhouette(brush, shape)) context.lineTo(x, y);
    if (shape.type !== 'line') context.closePath();
  }
  if (shape.fill) {
    context.fillStyle = shape.fill;
    context.fill();
  }
  if (shape.stroke || !shape.fill) {
    context.strokeStyle = shape.stroke ?? PLAIN;
    context.lineWidth = shape.width
      ? shape.width * viewport.scale
      : Math.max(1, viewport.frame.height / 540);
    context.stroke();
  }
}

export function paintShapes(brush: Brush, shapes: readonly Shape[]): void {
  brush.context.lineJoin = 'round';
  brush.context.lineCap = 'round';
  for (const shape of shapes) paintShape(brush, shape);
}
