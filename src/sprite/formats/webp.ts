/** Splits an animated WebP (RFC 9649) into its frames. */
import type { Animation, Patch } from './animation.js';
import { ByteReader, joinBytes, littleEndian } from './byte-reader.js';

const HAS_ALPHA = 0x10;
const [CLEARS, REPLACES] = [1, 2];

function readPatch(frame: ByteReader): Patch {
  const [halfX, halfY] = [frame.unsigned(3), frame.unsigned(3)];
  const [across, down] = [frame.unsigned(3) + 1, frame.unsigned(3) + 1];
  const [milliseconds, flags] = [frame.unsigned(3), frame.unsigned(1)];
  const chunks = frame.bytes();
  const still = (): Uint8Array => {
    const size = [...littleEndian(across - 1, 3), ...littleEndian(down - 1, 3)];
    const body = joinBytes(['WEBPVP8X', littleEndian(10, 4), [HAS_ALPHA, 0, 0, 0], size, chunks]);
    return joinBytes(['RIFF', littleEndian(body.length, 4), body]);
  };
  return {
    area: [2 * halfX, 2 * halfY, across, down],
    milliseconds,
    blends: !(flags & REPLACES),
    disposal: flags & CLEARS ? 'clear' : 'keep',
    still,
  };
}

/** A still WebP has no patches. */
export function splitWebp(bytes: Uint8Array, file: string): Animation {
  const whole = new ByteReader(bytes, file);
  whole.bytes(4);
  const reader = whole.part(whole.unsigned(4));
  reader.bytes(4);
  const patches: Patch[] = [];
  let [width, height] = [0, 0];
  while (reader.left) {
    const [type, size] = [reader.text(4), reader.unsigned(4)];
    const data = reader.part(size);
    // Chunks start at even offsets.
    reader.bytes(Math.min(size % 2, reader.left));
    if (type === 'ANMF') patches.push(readPatch(data));
    if (type !== 'VP8X') continue;
    data.bytes(4);
    [width, height] = [data.unsigned(3) + 1, data.unsigned(3) + 1];
  }
  return { width, height, patches };
}
