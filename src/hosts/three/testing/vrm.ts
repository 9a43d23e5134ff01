import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { VRMLoaderPlugin, type VRM } from '@pixiv/three-vrm';
import { VRMAnimationLoaderPlugin } from '@pixiv/three-vrm-animation';
import { Texture } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { SHARED } from '../../../../scripts/paths.js';

export const sharedVrm = (name: string) => join(SHARED, 'data/vrm', name);

/** Loads a VRM or VRMA in Node, with blank textures. `edit` changes its JSON first. */
export async function loadVrm<Json>(path: string, withPlugin = true, edit?: (json: Json) => void) {
  const loader = new GLTFLoader().register((parser) => {
    edit?.(parser.json);
    return { name: 'blank', loadTexture: async () => new Texture() };
  });
  if (withPlugin) {
    loader.register((parser) => new VRMLoaderPlugin(parser));
    loader.register((parser) => new VRMAnimationLoaderPlugin(parser));
  }
  const gltf = await loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, '');
  return Object.assign(gltf, { vrm: gltf.userData.vrm as VRM });
}
