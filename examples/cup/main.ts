import type { AgentExplanation } from 'astir/agents';
import { loadScene, playScene } from 'astir/canvas';
import { threeSolids } from 'astir/three';
import { showMind } from '../village/panel.js';

/** Places near the table's edge, within an arm's length. */
const PLACES = [
  [0.7, 0.75, 0.1],
  [-0.4, 0.75, -0.31],
  [0.3, 0.75, -0.31],
];

const byId = (id: string): HTMLInputElement => document.getElementById(id) as HTMLInputElement;
const [senses, mind] = ['senses', 'mind'].map(byId);

const scene = await loadScene('../cup.yaml');
await playScene('#stage', scene, {
  solids: threeSolids,
  controls: true,
  overlays: () =>
    scene.overlays('pip').filter(({ overlay }) => senses.checked && overlay !== 'bones'),
});

let moves = 0;
byId('move').onclick = () =>
  scene.send({ to: 'cup', type: 'move', value: PLACES[moves++ % PLACES.length] });
byId('tire').onclick = () =>
  scene.send({ to: 'pip', type: 'tell', value: { needs: { tiredness: 1 } } });

setInterval(() => showMind(mind, scene.explain('pip').agent as AgentExplanation), 100);
