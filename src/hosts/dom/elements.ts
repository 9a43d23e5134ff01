/** By its type of node, since an element in another frame is no instance of this one's class. */
export function isElement(value: unknown): value is Element {
  return (value as Node | undefined)?.nodeType === 1;
}

/**
 * What to watch, to learn whether an element is on screen. For a part of an SVG that is the whole
 * picture, since Safari's observer loses a shape that is transformed.
 */
export function boxOf(element: Element): Element {
  const picture = (element as SVGElement).ownerSVGElement;
  return picture ? boxOf(picture) : element;
}
