import type { Perform } from './performer.js';

function tidy(element: Element, attribute: string): void {
  if (element.getAttribute(attribute) === '') element.removeAttribute(attribute);
}

/** A name as one class, or as part of a custom property's name. */
function word(name: string): string {
  return name.replace(/\s/g, '-');
}

/**
 * Plays a clip by giving the element its class. Custom properties tell the stylesheet the timing:
 * `--astir-seconds` and `--astir-repeat` for the body, `--astir-eyes-seconds` and so on for a layer.
 */
export function performClasses(element: Element, prefix = ''): Perform {
  const { style } = element as HTMLElement;
  const animations = (): Animation[] => element.getAnimations({ subtree: true });
  return (name, { layer, seconds, repeat, elapsed }) => {
    const className = word(prefix + name);
    const stem = layer === 'body' ? '--astir' : `--astir-${word(layer)}`;
    // Asking also brings styles up to date, so a class that has just gone and come back restarts.
    const others = new Set(animations());
    style.setProperty(`${stem}-seconds`, `${seconds}s`);
    style.setProperty(`${stem}-repeat`, repeat === Infinity ? 'infinite' : String(repeat));
    element.classList.add(className);
    // One that follows a scroll has no time to set.
    const started = animations().filter(
      (animation) =>
        !others.has(animation) && animation.timeline === element.ownerDocument.timeline,
    );
    for (const animation of started) animation.currentTime = elapsed * 1000;
    return {
      stop(): void {
        element.classList.remove(className);
        style.removeProperty(`${stem}-seconds`);
        style.removeProperty(`${stem}-repeat`);
        tidy(element, 'class');
        tidy(element, 'style');
      },
      setSpeed(speed): void {
        for (const animation of started) animation.playbackRate = speed;
      },
    };
  };
}
