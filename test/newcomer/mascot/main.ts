import { sprite } from 'astir/dom';

const courier = await sprite('#mascot', '16x16Deliveryman.json', {
  loop: 'idle',
  interval: [2, 4],
});
courier.on('start', ({ name }) => (document.title = name));
document.onclick = () => courier.interrupt('walk');
