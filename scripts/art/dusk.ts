/** Draws the opening scene's scenery as two SVG files: one behind the birds, one in front. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../paths.js';
import { distance } from './dusk/distance.js';
import { HEIGHT, tag, WIDTH } from './dusk/svg.js';
import { terrace } from './dusk/terrace.js';

for (const [name, content] of [
  ['dusk-distance', distance()],
  ['dusk-terrace', terrace()],
]) {
  // Twice the stage's size, for renderers that rasterise an SVG once at its stated size.
  const frame = {
    xmlns: 'http://www.w3.org/2000/svg',
    width: WIDTH * 2,
    height: HEIGHT * 2,
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
  };
  writeFileSync(join(ROOT, `examples/assets/${name}.svg`), `${tag('svg', frame, content)}\n`);
}
