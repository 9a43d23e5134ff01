import type { SheetFrame } from '../../../sprite/sheet.js';

/** The pictures of a sheet, and the box about the anchor that holds the frames that its rules play. */
export interface Artwork {
  readonly images: ReadonlyMap<string, HTMLImageElement>;
  readonly box: readonly [left: number, top: number, width: number, height: number];
  /** The image's pixels for each of the original artwork's, which are what `scale` multiplies. */
  readonly resolution: number;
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

/** How many boxes wide a canvas about the box must be to hold these frames: 1, 3, 5 and so on. */
function spreadOf(frames: readonly SheetFrame[], [x, y, across, down]: Artwork['box']): number {
  const overhangs = frames.flatMap(({ left, top, width, height }) => [
    Math.max(x - left, left + width - x - across) / (across || 1),
    Math.max(y - top, top + height - y - down) / (down || 1),
  ]);
  return 1 + 2 * Math.ceil(Math.max(0, ...overhangs) - 1e-9);
}

/** A canvas at the sheet's own size, which CSS scales, so that neighbouring frames never bleed in. */
export function paintCanvas(host: Element, artwork: Artwork): Painter {
  const { images, box, resolution, scale, smooth } = artwork;
  const canvas = document.createElement('canvas');
  const [left, top, width, height] = box;
  const fills = scale === undefined && host.clientHeight > 0;
  Object.assign(canvas, { width, height });
  Object.assign(canvas.style, {
    display: 'block',
    objectFit: 'contain',
    imageRendering: smooth ? 'auto' : 'pixelated',
    width: fills ? '100%' : `${(width * (scale ?? 1)) / resolution}px`,
    height: fills ? '100%' : 'auto',
  });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  return {
    surface: canvas,
    paint(frames): void {
      // An interrupt may play a larger clip, which spills over the box without moving the page.
      const spread = spreadOf(frames, box);
      if (canvas.width !== width * spread) {
        Object.assign(canvas, { width: width * spread, height: height * spread });
        canvas.style.transform = spread > 1 ? `scale(${spread})` : '';
        canvas.style.pointerEvents = spread > 1 ? 'none' : '';
      }
      const margin = (spread - 1) / 2;
      const origin = new DOMMatrix([1, 0, 0, 1, margin * width - left, margin * height - top]);
      context.resetTransform();
      context.clearRect(0, 0, canvas.width, canvas.height);
      for (const frame of frames) {
        const { source, matrix } = placementOf(frame);
        const image = images.get(frame.image) as HTMLImageElement;
        context.setTransform(origin.multiply(matrix));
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
export function paintSvg(host: Element, artwork: Artwork): Painter {
  const { images, box, resolution, scale, smooth } = artwork;
  const [x, y, width, height] = box.map((length) => (length * (scale ?? 1)) / resolution);
  const size = host.localName !== 'svg' ? { x, y, width, height } : scale && { width, height };
  const surface = svg('svg', { viewBox: box.join(' '), ...(size || {}) });
  surface.style.imageRendering = smooth ? 'auto' : 'pixelated';
  surface.style.overflow = 'visible';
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
