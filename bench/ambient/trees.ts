/** Fifty trees that bend in gusts, moved by whichever library the address names. */
import { ambient, wind } from 'astir/dom';
import { gsap } from 'gsap';

const COUNT = 50;
const DEGREES = 14;

const trees = Array.from({ length: COUNT }, () => {
  const tree = document.body.appendChild(document.createElement('div'));
  tree.style.cssText =
    'display:inline-block; width:16px; height:180px; margin:4px; background:#583; transform-origin:bottom';
  return tree;
});

if (location.search === '?GSAP') {
  // One plain tween each, which is less work than gusts and ringing.
  const swing = { skewX: -DEGREES, ease: 'sine.inOut', yoyo: true, repeat: -1 };
  trees.forEach((tree, index) => void gsap.to(tree, { ...swing, duration: 1 + index / COUNT }));
} else {
  wind({ speed: 160 });
  ambient(trees, { bend: { degrees: DEGREES } });
}
