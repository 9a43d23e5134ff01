/* global Astir, document */
Astir.ambient('.sign', { sway: { degrees: 2.5 }, rarely: { flicker: true } });

const stage = document.querySelector('astir-scene');
stage.addEventListener('pick', ({ detail }) => {
  if (detail.actor === 'cat') stage.scene.send({ to: 'cat', type: 'interrupt', value: 'startle' });
});
