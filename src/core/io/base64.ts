/** Bytes in one call of `fromCharCode`, kept under every engine's limit on arguments. */
const CHUNK = 3 * 4096;

export function toBase64(bytes: Uint8Array): string {
  let text = '';
  for (let start = 0; start < bytes.length; start += CHUNK) {
    const codes = bytes.subarray(start, start + CHUNK) as unknown as number[];
    text += btoa(String.fromCharCode.apply(null, codes));
  }
  return text;
}

/** Throws the platform's error for text that is not base64. */
export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return bytes;
}
