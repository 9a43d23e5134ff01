import type { Picture } from '../../../sprite/composer.js';
import { placementOf, type Drawing, type Painter } from './painter.js';

function svg(tag: string, attributes: Record<string, unknown>, ...children: Node[]): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const name in attributes) element.setAttribute(name, String(attributes[name]));
  element.append(...children);
  return element;
}

function imageOf(picture: Picture): SVGElement {
  const { width, height } = picture;
  const href = 'src' in picture ? picture.src : (picture as HTMLCanvasElement).toDataURL();
  return svg('image', { href, width, height });
}

/** In a group the anchor stands at the origin. An `<svg>` is filled, unless a scale is given. */
export function paintSvg(host: Element, drawing: Drawing): Painter {
  const { pictures, box, resolution, scale, smooth } = drawing;
  const [x, y, width, height] = box.map((length) => (length * (scale ?? 1)) / resolution);
  const size = host.localName !== 'svg' ? { x, y, width, height } : scale && { width, height };
  const surface = svg('svg', { viewBox: box.join(' '), ...(size || {}) });
  surface.style.imageRendering = smooth ? 'auto' : 'pixelated';
  surface.style.overflow = 'visible';
  // Each picture is kept, since a new image element would flash empty while it loads.
  const kept = new Map<string, SVGElement[]>();
  const pictureOf = (image: string, place: number): SVGElement => {
    const made = kept.get(image) ?? [];
    kept.set(image, made);
    return (made[place] ??= svg('g', {}, svg('svg', {}, imageOf(pictures.get(image) as Picture))));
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
