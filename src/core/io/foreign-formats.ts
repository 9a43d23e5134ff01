/** Formats that users bring and Astir does not read, each with the way to one that it does. */
import { AstirError } from '../error.js';
import { extensionOf } from './files.js';

interface ForeignFormat {
  readonly name: string;
  /** Matches the file's start and end, read as Latin-1. */
  readonly signature?: RegExp;
  readonly extension?: RegExp;
  readonly remedy: string;
}

const SNIFFED_BYTES = 2048;
const AS_PICTURES = 'Export its frames or layers as numbered PNG files, such as walk_1.png';
const AS_GLTF = 'Open it in Blender, and export glTF 2.0';
const toPlayer = (runtime: string, adapter: string): string =>
  `Load it with ${runtime}, and give that to ${adapter} from astir/dom; or export a GIF or numbered PNG files`;

const FORMATS: readonly ForeignFormat[] = [
  { name: 'an FBX file', signature: /^(Kaydara FBX|; FBX )/, extension: /^fbx$/, remedy: AS_GLTF },
  { name: 'a Blender file', signature: /^BLENDER[-_\d]/, extension: /^blend$/, remedy: AS_GLTF },
  { name: 'a COLLADA file', signature: /<COLLADA\s/, extension: /^dae$/, remedy: AS_GLTF },
  {
    name: 'an Acclaim ASF or AMC capture',
    signature: /^:(bonedata|FULLY-SPECIFIED)\b/m,
    extension: /^(asf|amc)$/,
    remedy: 'Convert the ASF and its AMC to BVH, with amc2bvh for example',
  },
  { name: 'a Photoshop PSD file', signature: /^8BPS/, extension: /^ps[db]$/, remedy: AS_PICTURES },
  { name: 'a GIMP file', signature: /^gimp xcf/, extension: /^xcf$/, remedy: AS_PICTURES },
  {
    name: "a drawing program's own file",
    extension: /^(kra|ora|clip|procreate|piskel|pxo|pyxel)$/,
    remedy: AS_PICTURES,
  },
  {
    name: 'an Adobe Animate file',
    extension: /^(fla|xfl|swf)$/,
    remedy: 'Use Generate Sprite Sheet, with the data format Starling or JSON',
  },
  {
    name: 'a Cocos property list',
    signature: /<plist\s/,
    remedy: 'Publish it from TexturePacker with the data format JSON',
  },
  {
    name: 'an animated AVIF',
    signature: /^.{4}ftypavis/s,
    remedy: 'Convert it to WebP, GIF or APNG',
  },
  {
    name: 'a video',
    extension: /^(mp4|m4v|mov|webm|mkv|avi)$/,
    remedy: 'Convert it to APNG with "ffmpeg -i FILE walk.apng"',
  },
  {
    name: 'a Lottie animation',
    signature: /^(?=.*"fr"\s*:\s*\d)(?=.*"ip"\s*:\s*-?\d)(?=.*"op"\s*:\s*\d)/s,
    extension: /^lottie$/,
    remedy: toPlayer('lottie-web', 'lottiePlayer'),
  },
  { name: 'a Rive file', signature: /^RIVE[^ -~]/, remedy: toPlayer('Rive', 'rivePlayer') },
  {
    name: 'a Spine skeleton',
    signature: /"skeleton"\s*:\s*\{[^}]*"spine"/,
    extension: /^(skel|spine)$/,
    remedy: toPlayer('a Spine runtime', 'spinePlayer'),
  },
];

/** Throws if a file is of a known format that Astir does not read. */
export function refuseForeign(bytes: Uint8Array, file = ''): void {
  const end = bytes.subarray(Math.max(SNIFFED_BYTES, bytes.length - SNIFFED_BYTES));
  const sample = String.fromCharCode(...bytes.subarray(0, SNIFFED_BYTES), ...end);
  const format =
    FORMATS.find(({ signature }) => signature?.test(sample)) ??
    FORMATS.find(({ extension }) => extension?.test(extensionOf(file)));
  if (!format) return;
  const reason = `found ${format.name}, which Astir does not read. ${format.remedy}`;
  throw new AstirError('unsupported', reason, { file });
}
