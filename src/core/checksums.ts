/** The checks that end gzip and zlib data. The inflating library reads past them unchecked. */

function crc32(bytes: Uint8Array): number {
  const table = Int32Array.from({ length: 256 }, (_, byte) => {
    let remainder = byte;
    for (let bit = 0; bit < 8; bit++)
      remainder = (remainder >>> 1) ^ (remainder & 1 ? 0xedb88320 : 0);
    return remainder;
  });
  let crc = -1;
  for (let index = 0; index < bytes.length; index++)
    crc = table[(crc ^ bytes[index]) & 255] ^ (crc >>> 8);
  return ~crc;
}

function adler32(bytes: Uint8Array): number {
  let [sum, sumOfSums] = [1, 0];
  for (let index = 0; index < bytes.length; index++) {
    sum = (sum + bytes[index]) % 65521;
    sumOfSums = (sumOfSums + sum) % 65521;
  }
  return (sumOfSums << 16) | sum;
}

/** Zero bytes that may follow the trailer, as when a tape or an archive rounds up. */
const MOST_PADDING = 16_384;

/** Whether packed data ends with the trailer that its unpacked content calls for. */
export function endsSoundly(packed: Uint8Array, content: Uint8Array, gzip: boolean): boolean {
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  const words = gzip ? [crc32(content), content.length | 0] : [adler32(content)];
  const last = packed.length - words.length * 4;
  for (let at = last; at >= Math.max(0, last - MOST_PADDING); at--) {
    if (words.every((word, index) => view.getInt32(at + index * 4, gzip) === word)) return true;
    if (packed[at + words.length * 4 - 1]) break;
  }
  return false;
}
