/** Fifty lamps that sway and breathe, moved by whichever library the address names. */
import { createAmbient } from 'astir/ambient';
import { ambient } from 'astir/dom';
import { gsap } from 'gsap';

const COUNT = 50;
const DEGREES = 6;
const DIMMEST = 0.7;
const LAYERS = {
  sway: { degrees: DEGREES },
  breathe: { of: 'opacity', range: [DIMMEST, 1] },
} as const;

const lamps = Array.from({ length: COUNT }, () => {
  const lamp = document.body.appendChild(document.createElement('div'));
  lamp.style.cssText =
    'display:inline-block; width:12px; height:180px; margin:4px; background:#fc6; transform-origin:top';
  return lamp;
});

/** The same periods as plain sine tweens, which is less work than a phase that wanders. */
function moveWithGsap(): void {
  const rates = createAmbient({ count: COUNT, ...LAYERS });
  const swing = { ease: 'sine.inOut', yoyo: true, repeat: -1 };
  lamps.forEach((lamp, index) => {
    const { sway = 0, breathe = 0 } = rates.why(index).periods;
    gsap.fromTo(lamp, { rotation: -DEGREES }, { rotation: DEGREES, duration: sway / 2, ...swing });
    gsap.fromTo(lamp, { opacity: DIMMEST }, { opacity: 1, duration: breathe / 2, ...swing });
  });
}

if (location.search === '?GSAP') moveWithGsap();
else ambient(lamps, LAYERS);
