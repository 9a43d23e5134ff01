import * as Phaser from 'phaser';
import { TownScene } from './scene.js';
import { populate } from './town.js';

class Town extends TownScene {
  override create(): void {
    super.create();
    populate(this);
  }
}

export const game: Phaser.Game = new Phaser.Game({
  width: 480,
  height: 272,
  pixelArt: true,
  scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  banner: false,
  audio: { noAudio: true },
  scene: Town,
});
