import { ambient, setIntensity } from 'astir/dom';

// One period, one phase and no wander: what a single CSS animation gives.
const together = { wander: 0, phase: 0 };
ambient('#lockstep .lamp', { sway: { degrees: 8, period: 5, ...together } });
ambient('#lockstep .bulb', {
  breathe: { of: 'opacity', range: [0.6, 1], period: 2.5, ...together },
});

ambient('#free .lamp', { sway: { degrees: 8, period: [4, 6.5] } });
ambient('#free .bulb', { breathe: { of: 'opacity', range: [0.6, 1], period: [2.2, 3.6] } });

const dial = document.querySelector('input');
dial?.addEventListener('input', () => setIntensity(dial.valueAsNumber));
