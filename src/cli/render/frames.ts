export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Pictures of one scene. Each depends only on the scene, its seed and the time. */
export interface FrameSource {
  /** Red, green, blue and alpha for each pixel, in rows from the top, laid on black. */
  pixelsAt(time: number): Promise<Uint8ClampedArray>;
  pngAt(time: number): Promise<Uint8Array>;
  close(): Promise<void> | void;
}

/** A file in the making. Nothing appears at its path until `finish`. */
export interface FrameSink {
  /** `number` counts frames from the scene's time 0. */
  add(source: FrameSource, time: number, number: number): Promise<void>;
  finish(): Promise<void> | void;
  /** Does nothing after `finish`. */
  abandon(): void;
}

/** GIF and video drop alpha, which would turn a faint glow into a solid disc. */
export function opaquePixels(context: CanvasRenderingContext2D): Uint8ClampedArray {
  const { width, height } = context.canvas;
  context.save();
  context.globalCompositeOperation = 'destination-over';
  context.fillStyle = '#000';
  context.fillRect(0, 0, width, height);
  context.restore();
  return context.getImageData(0, 0, width, height).data;
}
