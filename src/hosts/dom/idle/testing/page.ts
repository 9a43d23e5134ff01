/**
 * The start of a page's script. Frames come only from `play(seconds)`, so tests take no real time
 * and do not depend on the machine's speed.
 */
export const PRELUDE = `
  import { idle, pet, setIntensity, sprite } from 'astir/dom';
  import { createGridSheet, readSpriteSheet } from 'astir/sprite';
  const waiting = new Map();
  const realFrame = requestAnimationFrame.bind(window);
  let [requests, now] = [0, 0];
  Object.assign(window, {
    idle, pet, setIntensity, sprite, createGridSheet, readSpriteSheet, waiting,
    requestAnimationFrame: (callback) => (waiting.set(++requests, callback), requests),
    cancelAnimationFrame: (request) => waiting.delete(request),
    play(seconds, each = () => {}) {
      for (let frame = 0; frame < seconds * 50; frame++) {
        now += 20;
        for (const [request, callback] of [...waiting]) waiting.delete(request) && callback(now);
        each();
      }
    },
    /** Lets observers and media queries catch up. */
    async settle() {
      for (let frame = 0; frame < 3; frame++) await new Promise(realFrame);
    },
    hide(hidden) {
      Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    },
    CAT: {
      seed: 1,
      clips: { swish: 1.2, yawn: 1.8, startle: 0.6, sit: 2 },
      loop: 'swish',
      interval: [2, 4],
      breaks: [{ play: 'yawn', every: { turns: [2, 5] } }],
    },
  });
`;
