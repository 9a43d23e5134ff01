import type { Figures } from './drawing.js';

type Buffers = Omit<Figures, 'count' | 'dimensions' | 'clips'>;

function allocate(count: number): Buffers {
  const floats = (each: number): Float32Array => new Float32Array(count * each);
  return {
    position: floats(3),
    heading: floats(3),
    bank: floats(1),
    rotation: floats(1),
    bend: floats(2),
    scale: floats(1).fill(1),
    brightness: floats(1).fill(1),
    opacity: floats(1).fill(1),
    phase: floats(1),
  };
}

export function createFigures(count: number, dimensions: 2 | 3): Figures {
  return { count, dimensions, clips: [], ...allocate(count) };
}

/** For systems whose numbers change. Growing puts every figure back to its defaults. */
export function resizeFigures(figures: Figures, count: number): void {
  if (count > figures.scale.length) Object.assign(figures, allocate(Math.ceil(count * 1.25)));
  figures.count = count;
}

/** Puts every figure at rest at its home: x, y, z for each. */
export function resetFigures(figures: Figures, homes: Float32Array): void {
  figures.count = homes.length / 3;
  figures.position.set(homes);
  const { heading, bank, rotation, bend, phase } = figures;
  for (const zeroed of [heading, bank, rotation, bend, phase]) zeroed.fill(0);
  for (const full of [figures.scale, figures.brightness, figures.opacity]) full.fill(1);
  figures.clips.length = 0;
}
