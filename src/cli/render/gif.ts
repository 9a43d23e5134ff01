import gifenc from 'gifenc';
import { OutputFile } from '../../hosts/node/write.js';
import type { FrameSink, Size } from './frames.js';
import { choosePalette, createIndexer, UNCHANGED } from './gif-palette.js';

const KEEP_PREVIOUS_FRAME = 1;

/** Streams a looping GIF, storing only the pixels that change. */
export function gifSink(path: string, { width, height }: Size, fps: number): FrameSink {
  const file = new OutputFile(path);
  const encoder = gifenc.GIFEncoder({ auto: false });
  let indexer: ((pixels: Uint8ClampedArray) => Uint8Array) | undefined;
  let previous: Uint8Array | undefined;
  const drain = (): void => {
    file.write(encoder.bytes());
    encoder.reset();
  };
  // GIF counts hundredths of a second; rounding each frame's start keeps the total true.
  const startOf = (number: number): number => Math.round((number * 100) / fps) * 10;
  encoder.writeHeader();
  return {
    async add(source, time, number): Promise<void> {
      const colors = indexer ? undefined : await choosePalette(source);
      indexer ??= createIndexer(colors ?? [], width);
      const indices = indexer(await source.pixelsAt(time));
      const before = previous;
      const changed = before
        ? indices.map((index, at) => (index === before[at] ? UNCHANGED : index))
        : indices;
      encoder.writeFrame(changed, width, height, {
        palette: colors && Array.from({ length: 256 }, (_, index) => colors.at(index) ?? [0, 0, 0]),
        first: !before,
        delay: startOf(number + 1) - startOf(number),
        transparent: Boolean(before),
        transparentIndex: UNCHANGED,
        dispose: KEEP_PREVIOUS_FRAME,
      });
      previous = indices;
      drain();
    },
    finish(): void {
      encoder.finish();
      drain();
      file.commit();
    },
    abandon: () => file.discard(),
  };
}
