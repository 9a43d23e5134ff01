import type { InstancesDrawable, LookName } from '../../../core/draw/drawing.js';
import type { Brush } from '../brush.js';
import { paintCats } from './cat.js';
import { dropOf, paintLamps } from './lamp.js';
import { paintPeople } from './person.js';
import { paintBoxes, paintDots, paintGlows } from './simple.js';
import { paintBirds, paintFish } from './swarm.js';

interface LookPainter {
  paint(brush: Brush, instances: InstancesDrawable): void;
  /** How far below its anchor the figure's middle is, as a fraction of its size. */
  readonly middle: number | ((index: number) => number);
}

export const LOOK_PAINTERS: Readonly<Record<LookName, LookPainter>> = {
  dot: { paint: paintDots, middle: 0 },
  bird: { paint: paintBirds, middle: 0 },
  fish: { paint: paintFish, middle: 0 },
  lamp: { paint: paintLamps, middle: dropOf },
  cat: { paint: paintCats, middle: -0.5 },
  glow: { paint: paintGlows, middle: 0 },
  person: { paint: paintPeople, middle: -0.5 },
  box: { paint: paintBoxes, middle: 0 },
};
