/** The package's own types give its default export wrongly to an ES module. */
declare module 'isutf8' {
  export default function isUtf8(bytes: Uint8Array): boolean;
}
