/** What an `.aseprite` file holds. */
import type { AtlasFile, AtlasTag } from '../../atlas-file.js';

export interface Layer {
  readonly name: string;
  /** False if it, or a group that it is in, is hidden or only for reference. */
  readonly isShown: boolean;
  readonly isGroup: boolean;
  /** Its transparent index is a colour like any other. */
  readonly isBackground: boolean;
  /** The group that it is in. */
  readonly parent: Layer | undefined;
  readonly blend: GlobalCompositeOperation;
  /** From 0 to 1. */
  readonly opacity: number;
  readonly tileset: number;
}

/** Pixels in the file's own colour depth, by rows. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

/** What one layer shows in one frame. */
export interface Cel {
  readonly x: number;
  readonly y: number;
  readonly opacity: number;
  /** How many layers up it is drawn. */
  readonly zIndex: number;
  readonly image: Image;
}

export interface Frame {
  readonly milliseconds: number;
  /** By the layer's place. */
  readonly cels: Map<number, Cel>;
  /** Red, green, blue and alpha for each index. */
  palette: Uint8Array;
}

export interface AsepriteDocument {
  readonly width: number;
  readonly height: number;
  /** 4 is RGBA, 2 is grey and alpha, and 1 is an index. */
  readonly pixelBytes: number;
  readonly transparentIndex: number;
  /** Whether a group is flattened first, and then blended as one layer. */
  readonly blendsGroups: boolean;
  /** Bottom first, each group before its members. */
  readonly layers: Layer[];
  readonly frames: Frame[];
  readonly tags: AtlasTag[];
  readonly slices: AtlasFile['meta']['slices'][number][];
}
