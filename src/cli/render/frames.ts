export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Pictures of one scene. Each depends only on the scene, its seed and the time. */
export interface FrameSource {
  /** Red, green, blue and alpha for each pixel, in rows from the top. */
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
