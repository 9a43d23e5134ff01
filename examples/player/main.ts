import { animate } from 'astir/three';
import { ground, gltf, loop, stick } from './stage.js';

const hero = animate(gltf, { ground, alive: true });
loop((seconds) => {
  hero.move(stick.velocity, { facing: stick.strafes ? hero.facing : undefined });
  hero.advance(seconds);
});
