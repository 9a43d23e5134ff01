import { createFlock } from 'astir/flock';
import p5 from 'p5';

const COLOURS = ['#ff8a6b', '#ffd08a', '#7fd8e8', '#b79cff'];
const TRAIL_SECONDS = 0.2;

new p5((sketch: p5) => {
  const boids = createFlock({
    count: 1400,
    bounds: {
      box: [
        [0, 0],
        [innerWidth, innerHeight],
      ],
      edge: 'wrap',
    },
    swirl: 2,
    seek: () => (sketch.mouseIsPressed ? [sketch.mouseX, sketch.mouseY] : null),
  });
  const calm = matchMedia('(prefers-reduced-motion: reduce)');

  sketch.setup = (): void => {
    sketch.createCanvas(innerWidth, innerHeight);
    sketch.background('#12101f');
    sketch.strokeWeight(1.6);
  };

  sketch.draw = (): void => {
    const seconds = sketch.deltaTime / 1000;
    boids.advance(calm.matches ? 0 : seconds);
    sketch.background(18, 16, 31, 255 * Math.min(1, seconds / TRAIL_SECONDS + 0.04));
    const { count, position, heading } = boids.figures();
    COLOURS.forEach((colour, first) => {
      sketch.stroke(colour);
      for (let index = first; index < count; index += COLOURS.length) {
        const [x, y] = [position[index * 3], position[index * 3 + 1]];
        sketch.line(x, y, x - heading[index * 3] * 7, y - heading[index * 3 + 1] * 7);
      }
    });
  };
});
