import type { SheetFrame } from '../../../sprite/sheet.js';

/** The pictures of a sheet, and the box about the anchor that holds any of its frames. */
export interface Artwork {
  readonly images: ReadonlyMap<string, HTMLImageElement>;
  readonly box: readonly [left: number, top: number, width: number, height: number];
  readonly scale: number | undefined;
  readonly smooth: boolean;
}

export interface Painter {
  /** The element that it has added to the page. */
  readonly surface: Element;
  /** Bottom first. */
  paint(frames: readonly SheetFrame[]): void;
}

/** Where a frame lies in its image, and the matrix that stands it upright by the anchor. */
function placementOf(frame: SheetFrame): { source: Artwork['box']; matrix: DOMMatrix } {
  const { x, y, width, height, left, top, rotated } = frame;
  return {
    source: rotated ? [x, y, height, width] : [x, y, width, height],
    matrix: new DOMMatrix(rotated ? [0, -1, 1, 0, left, top + height] : [1, 0, 0, 1, left, top]),
  };
}

/** A canvas at the sheet's own size, which CSS scales, so that neighbouring frames never bleed in. */
export function paintCanvas(host: Element, { images, box, scale, smooth }: Artwork): Painter {
  const canvas = document.createElement('canvas');
  const [left, top, width, height] = box;
  const fills = scale === undefined && host.clientHeight > 0;
  Object.assign(canvas, { width, height });
  Object.assign(canvas.style, {
    display: 'block',
    objectFit: 'contain',
    imageRendering: smooth ? 'auto' : 'pixelated',
    width: fills ? '100%' : `${width * (scale ?? 1)}px`,
    height: fills ? '100%' : 'auto',
  });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  return {
    surface: canvas,
    paint(frames): void {
      context.resetTransform();
      context.clearRect(0, 0, width, height);
      for (const frame of frames) {
        const { source, matrix } = placementOf(frame);
        const image = images.get(frame.image) as HTMLImageElement;
        context.setTransform(new DOMMatrix([1, 0, 0, 1, -left, -top]).multiply(matrix));
        context.drawImage(image, ...source, 0, 0, source[2], source[3]);
      }
    },
  };
}

function svg(tag: string, attributes: Record<string, unknown>, ...children: Node[]): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const name in attributes) element.setAttribute(name, String(attributes[name]));
  element.append(...children);
  return element;
}

/** In a group the anchor stands at the origin. An `<svg>` is filled, unless a scale is given. */
export function paintSvg(host: Element, { images, box, scale, smooth }: Artwork): Painter {
  const [x, y, width, height] = box.map((length) => length * (scale ?? 1));
  const size = host.localName !== 'svg' ? { x, y, width, height } : scale && { width, height };
  const surface = svg('svg', { viewBox: box.join(' '), ...(size || {}) });
  surface.style.imageRendering = smooth ? 'auto' : 'pixelated';
  // Each picture is kept, since a new image element would flash empty while it loads.
  const pictures = new Map<string, SVGElement[]>();
  const pictureOf = (image: string, place: number): SVGElement => {
    const made = pictures.get(image) ?? [];
    pictures.set(image, made);
    const { src, naturalWidth, naturalHeight } = images.get(image) as HTMLImageElement;
    const attributes = { href: src, width: naturalWidth, height: naturalHeight };
    return (made[place] ??= svg('g', {}, svg('svg', {}, svg('image', attributes))));
  };
  return {
    surface,
    paint(frames): void {
      const shown = frames.map((frame, place) => {
        const { source, matrix } = placementOf(frame);
        const picture = pictureOf(frame.image, place);
        const window = picture.firstChild as SVGElement;
        picture.setAttribute('transform', String(matrix));
        window.setAttribute('viewBox', source.join(' '));
        window.setAttribute('width', String(source[2]));
        window.setAttribute('height', String(source[3]));
        return picture;
      });
      const same = shown.every((picture, place) => picture === surface.children[place]);
      if (!same || shown.length !== surface.children.length) surface.replaceChildren(...shown);
    },
  };
}
