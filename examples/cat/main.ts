import { setIntensity, sprite } from 'astir/dom';
import type { IdleEvent } from 'astir/idle';

// These clips move the head, so the eyes and ears drawn over it must wait.
const claims = ['eyes', 'ears'];

const cat = await sprite('#cat', '../assets/cat.json', {
  clips: { yawn: { claims, resists: 1 }, stretch: { claims, cooldown: 10 }, startle: { claims } },
  params: { energy: 0.2 },
  rest: 'rest',
  loop: { swish: 3, stretch: { param: 'energy', weights: [0, 3] } },
  interval: [3, 5],
  breaks: [
    { play: 'yawn', every: { turns: [2, 5] }, next: { stretch: 0.35 }, when: { energy: [0, 0.8] } },
  ],
  layers: {
    eyes: { preset: 'blink' },
    ears: { breaks: [{ play: 'twitch', every: { seconds: [3, 18] }, repeat: [1, 2] }] },
  },
  stages: {
    bored: { after: 30, interval: [5, 8] },
    drowsy: { after: 90, enter: 'yawn', interval: [8, 14] },
  },
  persist: 'example-cat',
});

const byId = (id: string): HTMLInputElement => document.getElementById(id) as HTMLInputElement;
const [energy, intensity, log, why] = ['energy', 'intensity', 'log', 'why'].map(byId);

byId('cat').onclick = () => cat.interrupt('startle');
energy.value = String(cat.params().energy);
energy.oninput = () => cat.set({ params: { energy: energy.valueAsNumber } });
intensity.oninput = () => setIntensity(intensity.valueAsNumber);

function cell(tag: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent });
}

function write({ time, name, layer }: IdleEvent, reason: string): void {
  const row = Object.assign(document.createElement('li'), { className: layer ?? 'body' });
  row.append(cell('time', `${time.toFixed(1)} s`), cell('span', name), cell('small', reason));
  log.prepend(row);
  log.children[24]?.remove();
}

cat.on('start', (event) => write(event, `${event.cause} on the ${event.layer ?? 'body'}`));
cat.on('refuse', (event) => write(event, 'refused: a yawn resists'));
cat.on('stage', (event) => write(event, 'a new stage'));
setInterval(() => (why.textContent = cat.why().text.replaceAll('; ', '\n  ')), 100);
