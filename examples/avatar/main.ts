import { createWind } from 'astir';
import { animate } from 'astir/three';
import { onLine } from './script.js';
import { gltf, loop, viewer } from './stage.js';

const wind = createWind({ direction: [1, 0, -0.4], strength: 0.35 });
const avatar = animate(gltf, { alive: true, lookAt: viewer, wind });
onLine(({ mood, speech }) => {
  avatar.express(mood);
  avatar.speak(speech);
});
loop((seconds) => avatar.advance(seconds));
