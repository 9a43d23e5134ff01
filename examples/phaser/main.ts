import { createFlock, type Flock } from 'astir/flock';
import * as Phaser from 'phaser';

const [WIDTH, HEIGHT] = [960, 540];
const FOLD = { at: [780, 270], radius: 110 } as const;
const POND = { at: [430, 330], radius: 56 } as const;
const field = {
  bounds: {
    box: [
      [0, 0],
      [WIDTH, HEIGHT],
    ],
  },
  obstacles: [{ sphere: POND }],
} as const;

/** Phaser has an object for each animal; the flocks only say where each one goes. */
class Meadow extends Phaser.Scene {
  readonly #dog = createFlock({
    ...field,
    place: { points: [[60, 60]] },
    speed: [0, 240],
    acceleration: 1400,
    arrive: 'pointer',
  });
  readonly #sheep = createFlock({
    ...field,
    count: 70,
    preset: 'herd',
    place: { sphere: { at: [230, 230], radius: 130 } },
    sight: { radius: 54 },
    flee: { target: this.#dog, radius: 150 },
  });
  readonly #images = new Map<Flock, Phaser.GameObjects.Image[]>();
  #score: Phaser.GameObjects.Text | undefined;

  create(): void {
    this.add.circle(...POND.at, POND.radius, 0x5b9bc0).setStrokeStyle(5, 0x3d6539);
    this.add.circle(...FOLD.at, FOLD.radius, 0x5a8a4e).setStrokeStyle(4, 0xd9c08a);
    this.#score = this.add.text(...FOLD.at, '', { font: '32px system-ui' }).setOrigin(0.5);
    this.#addAnimals('sheep', this.#sheep, 0xf6f1e4, 15);
    this.#addAnimals('dog', this.#dog, 0x3a2a22, 10);
    this.#dog.set({ pointer: [60, 60] });
    this.input.on('pointermove', ({ x, y }: Phaser.Input.Pointer) =>
      this.#dog.set({ pointer: [x, y] }),
    );
  }

  override update(): void {
    for (const [flock, images] of this.#images) {
      flock.advance(this.game.loop.rawDelta / 1000);
      const { position, heading } = flock.figures();
      images.forEach((image, index) => {
        image.setPosition(position[index * 3], position[index * 3 + 1]);
        image.setRotation(Math.atan2(heading[index * 3 + 1], heading[index * 3]));
      });
    }
    this.#score?.setText(`${this.#sheep.near(FOLD.at, FOLD.radius).length} / ${this.#sheep.count}`);
  }

  #addAnimals(name: string, flock: Flock, coat: number, girth: number): void {
    const drawing = this.make
      .graphics()
      .fillStyle(coat)
      .fillEllipse(22, 16, 44, girth * 2);
    drawing.fillStyle(0x241c1a).fillEllipse(46, 16, 18, 13).fillEllipse(42, 16, 6, 24);
    drawing.generateTexture(name, 56, 32).destroy();
    this.#images.set(
      flock,
      Array.from(flock.ids(), () => this.add.image(0, 0, name).setScale(0.45)),
    );
  }
}

new Phaser.Game({
  width: WIDTH,
  height: HEIGHT,
  backgroundColor: '#4c7a45',
  scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  banner: false,
  audio: { noAudio: true },
  scene: Meadow,
});
