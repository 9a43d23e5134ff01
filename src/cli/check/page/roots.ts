/** The document and every shadow root in it, closed ones too. */
export interface PageRoots {
  readonly all: () => (Document | ShadowRoot)[];
  readonly select: <E extends Element>(selector: string) => E[];
  /** A selector for an element. `>>` steps into a shadow root. */
  readonly nameOf: (element: Element) => string;
}

export function installRoots(): PageRoots {
  const shadows: ShadowRoot[] = [];
  Element.prototype.attachShadow = new Proxy(Reflect.get(Element.prototype, 'attachShadow'), {
    apply: (attach, host, args) =>
      shadows[shadows.push(Reflect.apply(attach, host, args) as ShadowRoot) - 1],
  });
  const all = (): (Document | ShadowRoot)[] => [
    document,
    ...shadows.filter(({ isConnected }) => isConnected),
  ];

  const pathTo = (element: Element, root: ParentNode): string => {
    const isOnly = (selector: string): boolean => root.querySelectorAll(selector).length === 1;
    const id = `#${CSS.escape(element.id)}`;
    if (element.id && isOnly(id)) return id;
    const [kind] = element.classList;
    const plain = CSS.escape(element.localName) + (kind ? `.${CSS.escape(kind)}` : '');
    if (isOnly(plain)) return plain;
    const placed = `${plain}:nth-child(${[...(element.parentNode?.children ?? [])].indexOf(element) + 1})`;
    const parent = element.parentElement;
    return !parent || isOnly(placed) ? placed : `${pathTo(parent, root)} > ${placed}`;
  };
  const nameOf = (element: Element): string => {
    const root = element.getRootNode() as ParentNode;
    const path = pathTo(element, root);
    return root instanceof ShadowRoot ? `${nameOf(root.host)} >> ${path}` : path;
  };
  return {
    all,
    nameOf,
    select: <E extends Element>(selector: string) =>
      all().flatMap((root) => [...root.querySelectorAll<E>(selector)]),
  };
}
