/** Paints a frame's visible layers as one picture, as Aseprite's own export does. */
import { blankPicture, type PicturePlatform } from '../../composer.js';
import type { AsepriteDocument, Frame, Image, Layer } from './document.js';

function fillRgba(
  rgba: Uint8ClampedArray,
  { data }: Image,
  { pixelBytes, transparentIndex }: AsepriteDocument,
  palette: Uint8Array,
  isBackground: boolean,
): void {
  if (pixelBytes === 4) return rgba.set(data);
  for (let pixel = 0; pixel < data.length / pixelBytes; pixel++) {
    const [value, at] = [data[pixel * pixelBytes], 4 * pixel];
    if (pixelBytes === 2) {
      rgba.fill(value, at, at + 3);
      rgba[at + 3] = data[2 * pixel + 1];
    } else if (value !== transparentIndex || isBackground) {
      for (let channel = 0; channel < 4; channel++)
        rgba[at + channel] = palette[4 * value + channel];
    }
  }
}

export function flatten(
  document: AsepriteDocument,
  { cels, palette }: Frame,
  platform: PicturePlatform,
): HTMLCanvasElement {
  const { layers, blendsGroups } = document;
  /** A cel that is moved to another layer's place goes beyond it, in the way that it was moved. */
  const stack = [...cels]
    .sort(([a, { zIndex: az }], [b, { zIndex: bz }]) => a + az - (b + bz) || az - bz)
    .map(([place, cel]) => ({ layer: layers[place], cel }))
    .filter(({ cel: { image } }) => image.width && image.height);

  /** The member of a group that is this layer, or holds it. */
  const memberOf = (group: Layer | undefined, layer: Layer | undefined): Layer | undefined =>
    !layer || !blendsGroups || layer.parent === group ? layer : memberOf(group, layer.parent);

  const paintGroup = (group?: Layer): HTMLCanvasElement => {
    const context = blankPicture(platform, document.width, document.height);
    const painted = new Set<Layer>();
    for (const { layer, cel } of stack) {
      const member = memberOf(group, layer);
      if (!member || painted.has(member)) continue;
      painted.add(member);
      context.globalCompositeOperation = member.blend;
      context.globalAlpha = member.opacity * (member === layer ? cel.opacity : 1);
      if (member !== layer) {
        context.drawImage(paintGroup(member), 0, 0);
        continue;
      }
      const own = blankPicture(platform, cel.image.width, cel.image.height);
      const pixels = own.createImageData(cel.image.width, cel.image.height);
      fillRgba(pixels.data, cel.image, document, palette, layer.isBackground);
      own.putImageData(pixels, 0, 0);
      context.drawImage(own.canvas, cel.x, cel.y);
    }
    return context.canvas;
  };
  return paintGroup();
}
