import { playScene } from 'astir/canvas';

const { scene } = await playScene('canvas', 'city.yaml');
scene.seek(120);
document.title = scene
  .channels('folk.*.action')
  .map((channel) => channel.value())
  .join();
