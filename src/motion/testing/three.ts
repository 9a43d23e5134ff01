import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/** Loads a file with three.js in Node, leaving out what needs a browser: its textures. */
export function loadWithThree(path: string) {
  const bytes = readFileSync(path);
  const isGlb = bytes.toString('latin1', 0, 4) === 'glTF';
  const end = isGlb ? 20 + bytes.readUInt32LE(12) : bytes.length;
  const json = JSON.parse(bytes.toString('utf8', isGlb ? 20 : 0, end));
  const dataOf = (uri?: string) => {
    if (uri === undefined) return bytes.subarray(end + 8);
    return uri.startsWith('data:')
      ? Buffer.from(uri.split(',')[1], 'base64')
      : readFileSync(join(dirname(path), uri));
  };
  json.materials = json.materials?.map(() => ({}));
  const loader = new GLTFLoader().register((parser) => {
    parser.loadBuffer = async (index) => new Uint8Array(dataOf(json.buffers[index].uri)).buffer;
    return { name: 'buffers' };
  });
  return loader.parseAsync(JSON.stringify(json), '');
}
