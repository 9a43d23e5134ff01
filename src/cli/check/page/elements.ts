import type { PropertyReader } from './properties.js';
import type { PageRoots } from './roots.js';

/** One number of one element, from the sample `first` on. */
export interface Series {
  readonly name: string;
  /** The element that it belongs to, which a pseudo-element shares with its host. */
  readonly thing: string;
  readonly first: number;
  readonly values: number[];
}

/** Follows whatever moves. An element is watched from when it is animated, edited or seen to change. */
export interface PageElements {
  readonly follow: (animation: Animation) => void;
  /** Looks over every element, for those that move through a variable or a style sheet. */
  readonly scan: () => void;
  readonly sample: (row: number) => void;
  /** The series that changed, and whether there were too many elements to follow. */
  readonly finish: () => { series: Series[]; overflowed: boolean };
}

export function installElements(roots: PageRoots, read: PropertyReader): PageElements {
  const MAX_WATCHED = 2000;
  const MAX_SCANNED = 5000;
  /** Smaller changes are rounding in the computed style. */
  const UNSEEN = 1e-3;
  const USUAL = ['transform', 'translate', 'rotate', 'scale', 'opacity'];
  const IGNORED = /^(--|transition|animation|will-change|@(style|class|id|data-|aria-))/;
  interface Watched {
    readonly element: Element;
    readonly style: CSSStyleDeclaration;
    readonly name: string;
    readonly thing: string;
    readonly properties: Map<string, Series[]>;
  }
  const watched: Watched[] = [];
  const byElement = new WeakMap<Element, Map<string, Watched>>();
  const looks = new WeakMap<Element, string>();
  const edits = new Map<Element, Set<string>>();
  let overflowed = false;

  const watch = (element: Element, pseudo: string, properties: Iterable<string>): void => {
    const parts = byElement.get(element) ?? new Map<string, Watched>();
    let part = parts.get(pseudo);
    if (!part) {
      if (!element.isConnected || (overflowed ||= watched.length >= MAX_WATCHED)) return;
      const [thing, style] = [roots.nameOf(element), getComputedStyle(element, pseudo)];
      part = { element, style, thing, name: thing + pseudo, properties: new Map() };
      byElement.set(element, parts.set(pseudo, part));
      watched.push(part);
    }
    for (const property of properties) {
      if (!part.properties.has(property) && !IGNORED.test(property))
        part.properties.set(property, []);
    }
  };
  const noteEdits = (records: MutationRecord[]): void => {
    for (const { target, attributeName } of records) {
      const names = edits.get(target as Element) ?? new Set();
      edits.set(target as Element, names.add(attributeName ?? ''));
    }
  };
  const observer = new MutationObserver(noteEdits);
  const watchEdited = (): void => {
    noteEdits(observer.takeRecords());
    for (const [element, names] of edits) {
      const inline = names.has('style') ? [...((element as HTMLElement).style ?? [])] : [];
      const drawn = element instanceof SVGElement || names.has('src') ? [...names] : [];
      watch(element, '', [...USUAL, ...inline, ...drawn.map((name) => `@${name}`)]);
    }
    edits.clear();
  };
  const varies = ({ values }: Series): boolean =>
    values.some((value) => Math.abs(value - values[0]) > UNSEEN);

  return {
    follow({ effect }) {
      if (!(effect instanceof KeyframeEffect) || !effect.target) return;
      const keys = new Set(effect.getKeyframes().flatMap((frame) => Object.keys(frame)));
      for (const key of ['offset', 'computedOffset', 'easing', 'composite']) keys.delete(key);
      const names = [...keys].map((key) =>
        key.replace(/^(?!--).*/, (name) => name.replace(/[A-Z]/g, '-$&').toLowerCase()),
      );
      const isIndirect = !names.length || names.some((name) => name.startsWith('--'));
      watch(effect.target, effect.pseudoElement ?? '', isIndirect ? [...USUAL, ...names] : names);
    },
    scan() {
      for (const root of roots.all()) observer.observe(root, { attributes: true, subtree: true });
      for (const element of roots.select('*').slice(0, MAX_SCANNED)) {
        if (element instanceof SVGAnimationElement && element.targetElement) {
          const name = element.getAttribute('attributeName') ?? 'transform';
          watch(element.targetElement, '', [name === 'transform' ? 'place' : name]);
        }
        const style = getComputedStyle(element);
        const look = USUAL.map((property) => style.getPropertyValue(property)).join();
        const changed = (looks.get(element) ?? look) !== look;
        if (changed && !byElement.get(element)?.has('')) watch(element, '', USUAL);
        looks.set(element, look);
      }
    },
    sample(row) {
      watchEdited();
      for (const { element, style, name, thing, properties } of watched) {
        if (!element.isConnected) continue;
        for (const [property, series] of properties) {
          read(element, style, property).forEach((value, at) => {
            series[at] ??= { name, thing, first: row, values: [] };
            series[at].values[row - series[at].first] = value;
          });
        }
      }
    },
    finish: () => ({
      series: watched.flatMap(({ properties }) => [...properties.values()].flat()).filter(varies),
      overflowed,
    }),
  };
}
