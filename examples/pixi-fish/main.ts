import { createFlock } from 'astir/flock';
import { instanced } from 'astir/pixi';
import { Application, Graphics } from 'pixi.js';

const app = new Application();
await app.init({
  resizeTo: window,
  backgroundAlpha: 0,
  antialias: true,
  autoDensity: true,
  resolution: devicePixelRatio,
});
document.body.append(app.canvas);

const { width, height } = app.screen;
const rocks = [
  { at: [width * 0.3, height * 0.62], radius: 52 },
  { at: [width * 0.72, height * 0.34], radius: 68 },
] as const;
const fish = createFlock({
  count: Math.round((width * height) / 900),
  preset: 'fish',
  bounds: {
    box: [
      [0, 0],
      [width, height],
    ],
  },
  obstacles: rocks.map((sphere) => ({ sphere })),
  flee: 'pointer',
});

// One fish from above, facing right.
const drawing = new Graphics()
  .poly([14, 12, 0, 4, 4, 12, 0, 20])
  .poly([46, 12, 34, 0, 38, 12, 34, 24])
  .fill('#5fb8cc')
  .moveTo(64, 12)
  .bezierCurveTo(60, 1, 36, 5, 9, 12)
  .bezierCurveTo(36, 19, 60, 23, 64, 12)
  .fill('#d5f5f7');
const texture = app.renderer.generateTexture({ target: drawing, antialias: true });
app.stage.addChild(instanced(fish, texture, { size: 20 }));
for (const {
  at: [x, y],
  radius,
} of rocks) {
  const rock = new Graphics().circle(x, y, radius).fill('#0a2536');
  app.stage.addChild(rock.circle(x - radius / 10, y - radius / 8, radius * 0.8).fill('#123a4d'));
}

app.canvas.onpointermove = ({ offsetX, offsetY }): void =>
  fish.set({ pointer: [offsetX, offsetY] });
app.canvas.onpointerleave = (): void => fish.set({ pointer: null });
app.canvas.onclick = ({ offsetX, offsetY }): void =>
  void fish.add({ count: 60, place: { at: [offsetX, offsetY] } });
app.renderer.on('resize', (right, bottom) =>
  fish.set({
    bounds: {
      box: [
        [0, 0],
        [right, bottom],
      ],
    },
  }),
);

const calm = matchMedia('(prefers-reduced-motion: reduce)');
app.ticker.add(({ deltaMS }) => fish.advance(calm.matches ? 0 : deltaMS / 1000));
