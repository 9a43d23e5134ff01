import { create } from './figure.js';
import { isControl } from './pointer.js';

/** Milliseconds for which it stays after the pointer was last on the pet. */
const LINGER = 2000;
const STYLE = `right: -14px; top: -18px; width: 24px; height: 24px; border-radius: 50%; opacity: 0;
  background: #333; color: #fff; font: 16px/24px sans-serif; text-align: center; cursor: pointer; outline: revert`;

export interface DismissButton {
  /** Shows it to the pointer for a while. */
  offer(): void;
  /** Takes it from the pointer if it has come to lie over one of the page's controls. */
  review(): void;
}

/** Adds a button that the keyboard can always reach. */
export function addDismissButton(
  box: HTMLElement,
  label: string,
  dismiss: () => void,
  signal: AbortSignal,
): DismissButton {
  const button = create('button', STYLE);
  Object.assign(button, { type: 'button', title: label, textContent: '×', onclick: dismiss });
  button.setAttribute('aria-label', label);
  box.append(button);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const setOffered = (isOffered: boolean): void => {
    button.style.pointerEvents = isOffered ? 'auto' : 'none';
    button.style.opacity = isOffered || document.activeElement === button ? '1' : '0';
  };
  const isOverControl = (): boolean => {
    const { left, top, right, bottom } = button.getBoundingClientRect();
    const spots = [left, (left + right) / 2, right].flatMap((x) =>
      [top, (top + bottom) / 2, bottom].flatMap((y) => document.elementsFromPoint(x, y)),
    );
    return spots.some((element) => element !== button && isControl(element));
  };
  const offer = (): void => {
    clearTimeout(timer);
    setOffered(!isOverControl());
    timer = setTimeout(() => setOffered(false), LINGER);
  };
  button.onfocus = button.onblur = (): void => setOffered(button.matches(':hover'));
  button.onpointermove = offer;
  signal.addEventListener('abort', () => clearTimeout(timer));
  const review = (): void => {
    if (button.style.pointerEvents === 'auto' && isOverControl()) setOffered(false);
  };
  return { offer, review };
}
