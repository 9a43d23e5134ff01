import { writeWhole } from '../../hosts/node/write.js';
import type { FrameSink } from './frames.js';

/** As in `frame-%04d.png`. */
export const FRAME_NUMBER = /%(?:0(\d{1,2}))?d/;

/** One picture, or one for each frame if the path has a place for its number. */
export function pngSink(path: string): FrameSink {
  return {
    async add(source, time, number): Promise<void> {
      const name = path.replace(FRAME_NUMBER, (_, digits?: string) =>
        String(number).padStart(Number(digits ?? 0), '0'),
      );
      writeWhole(name, await source.pngAt(time));
    },
    finish: () => undefined,
    abandon: () => undefined,
  };
}
