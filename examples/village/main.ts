import type { AgentExplanation } from 'astir/agents';
import { playScene } from 'astir/canvas';
import { showMind } from './panel.js';

const byId = (id: string): HTMLInputElement => document.getElementById(id) as HTMLInputElement;
const [who, speed, hint, mind] = ['who', 'speed', 'hint', 'mind'].map(byId);

const { scene } = await playScene('#stage', '../village.yaml', {
  controls: true,
  onClick: (picked) => (who.value = picked?.actor === 'folk' ? `folk.${picked.index}` : ''),
  overlays: () => (who.value ? scene.overlays(who.value) : []),
});

for (let index = 0; index < scene.actor('folk').count; index++) {
  who.append(new Option(`number ${index}`, `folk.${index}`));
}
speed.oninput = () => (scene.timeScale = speed.valueAsNumber);

setInterval(() => {
  mind.hidden = !who.value;
  hint.hidden = !mind.hidden;
  if (who.value) showMind(mind, scene.explain(who.value).agent as AgentExplanation);
}, 100);
