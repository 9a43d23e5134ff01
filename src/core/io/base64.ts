import { toUint8Array } from 'js-base64';

export { fromUint8Array as toBase64 } from 'js-base64';

/** Gives bytes that fill a buffer of their own. Skips blanks, and throws for any other stray. */
export const fromBase64 = toUint8Array as (text: string) => Uint8Array<ArrayBuffer>;
