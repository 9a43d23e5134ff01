import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { createPerformer } from './performer.js';
import { canvas, cup, dragCup, grip, loop, scene } from './stage.js';

/** Metres a second, with the slider at its end. */
const TOP_SPEED = 2.6;

const form = document.forms[0];
const control = (name: string): HTMLInputElement =>
  form.elements.namedItem(name) as HTMLInputElement;
const speed = (): number => control('pace').valueAsNumber * TOP_SPEED;
const loader = new GLTFLoader();

let performer = createPerformer(
  await loader.loadAsync(new URL('../assets/character.glb', import.meta.url).href),
);
const teacher = performer.character.model;
let complaint = '';

function direct(): void {
  const { object, character, troupe, crowd, scale } = performer;
  scene.add(object, crowd);
  character.set({ params: { speed: speed() / scale, hunch: control('hunch').valueAsNumber } });
  cup.visible = control('cup').checked;
  character.lookAt(cup.visible ? cup : null);
  canvas.style.cursor = cup.visible ? 'grab' : '';
  for (const side of ['left', 'right'] as const) {
    const hand = `${side}Hand`;
    if (side === 'right' && cup.visible)
      character.reach(hand, { to: grip, from: 'spine', fade: 0.5 });
    else if (control('hips').checked) character.reach(hand, performer.handOnHip(side));
    else character.letGo(hand);
  }
  crowd.visible = control('crowd').checked;
  troupe.play(performer.gaits[Math.min(2, Math.ceil(speed() / 1.5))]);
}

async function swapModel(url: string): Promise<void> {
  try {
    const next = createPerformer(await loader.loadAsync(url), teacher);
    performer.object.removeFromParent();
    performer.crowd.dispose();
    [performer, complaint] = [next, ''];
    direct();
  } catch (error) {
    complaint = `That model will not do. ${(error as Error).message}`;
  }
}

form.oninput = direct;
control('wave').onclick = (): void => performer.character.gesture('hello');
control('file').onchange = (): void => {
  for (const file of control('file').files ?? []) void swapModel(URL.createObjectURL(file));
};
canvas.onpointerdown = canvas.onpointermove = (event): void => {
  if (event.buttons && cup.visible) dragCup(event);
};

const asked = new URLSearchParams(location.search).get('model');
if (asked) await swapModel(asked);
direct();
loop((seconds) => {
  performer.character.advance(seconds);
  performer.troupe.advance(seconds);
  control('status').value = complaint || performer.character.why().text;
  return speed() * seconds;
});
