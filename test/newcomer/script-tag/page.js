/* global Astir, document */
Astir.ambient('.lamp', { sway: { degrees: 5 } });
const birds = Astir.createFlock({ count: 500, preset: 'starlings' });
birds.seek(1);
Astir.sprite('#mascot', '16x16Deliveryman.json', { loop: 'idle' }).then(() => {
  document.title = `${birds.kernel} ${birds.hash()}`;
});
