declare module 'gifenc' {
  interface FrameOptions {
    palette?: number[][] | undefined;
    first: boolean;
    /** Milliseconds. */
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }

  const gifenc: {
    quantize(pixels: Uint8Array, colors: number): number[][];
    nearestColorIndex(palette: number[][], color: number[]): number;
    GIFEncoder(options: { auto: boolean }): {
      writeHeader(): void;
      writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
      finish(): void;
      bytes(): Uint8Array;
      reset(): void;
    };
  };
  export default gifenc;
}
