/** No event says that a style has changed, so this listens for what changes one. */

/** Milliseconds between reports, however busy the page. */
const PAUSE = 150;
const EVENTS = [
  ...['pointerover', 'pointerout', 'pointerdown', 'pointerup', 'focusin', 'focusout'],
  ...['transitionrun', 'transitionend', 'animationstart', 'animationend', 'change', 'load'],
];

/** Whether a change at `source` may restyle `element` or what is in it. */
function reaches(source: Node, element: Element): boolean {
  const isSheet = /^(head|style|link)$/.test((source as Element).localName);
  const isSibling = source.parentNode === element.parentNode;
  const isOutside = source.getRootNode() !== element.getRootNode();
  return isSheet || isSibling || isOutside || source.contains(element) || element.contains(source);
}

/**
 * Reports the elements that may have been restyled. Returns a function that says which to watch.
 * Those of one frame are reported together, before it is drawn if the page has been quiet or
 * one of them is `urgent`.
 */
export function watchStyles(
  report: (elements: ReadonlySet<Element>) => void,
  urgent: () => readonly Element[],
  signal: AbortSignal,
): (elements: readonly Element[]) => void {
  let watched = new Set<Element>();
  const roots = new WeakSet<Node>();
  const sources = new Set<Node>();
  let reportedAt = -Infinity;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let frame = 0;

  function flush(): void {
    frame = 0;
    clearTimeout(timer);
    const changed = [...sources];
    sources.clear();
    reportedAt = performance.now();
    const reached = [...watched].filter((each) => changed.some((source) => reaches(source, each)));
    if (reached.length) report(new Set(reached));
  }

  function suspect(source: Node): void {
    if (sources.has(source)) return;
    const wait = reportedAt + PAUSE - performance.now();
    const isUrgent = (): boolean =>
      watched.has(source as Element) || urgent().some((element) => reaches(source, element));
    if (!frame && (wait <= 0 || isUrgent())) frame = requestAnimationFrame(flush);
    else if (!sources.size) timer = setTimeout(flush, wait);
    sources.add(source);
  }

  const sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => suspect(target)));
  const mutations = new MutationObserver((records) => {
    for (const { target } of records) suspect(target);
  });

  function listen(root: Node): void {
    if (roots.has(root)) return;
    roots.add(root);
    mutations.observe(root, { subtree: true, childList: true, attributes: true });
    const onEvent = ({ target }: Event): void => suspect(target as Node);
    for (const type of EVENTS) root.addEventListener(type, onEvent, { signal, capture: true });
  }

  const suspectAll = (): void => suspect(document);
  addEventListener('resize', suspectAll, { signal });
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', suspectAll, { signal });
  signal.addEventListener('abort', () => {
    mutations.disconnect();
    cancelAnimationFrame(frame);
    clearTimeout(timer);
  });

  return (elements) => {
    const wanted = new Set(elements);
    for (const element of watched) if (!wanted.has(element)) sizes.unobserve(element);
    for (const element of wanted) {
      if (watched.has(element)) continue;
      sizes.observe(element);
      listen(element.ownerDocument);
      listen(element.getRootNode());
    }
    watched = wanted;
  };
}
