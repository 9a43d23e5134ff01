import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, SHARED } from '../../../scripts/paths.js';
import { diskFiles } from '../../hosts/node/read.js';
import { readModel } from '../read-model.js';

export const QUATERNIUS = 'gltf/Quaternius/AnimationLibrary_Godot_Standard.gltf';
export const CHARACTER = join(ROOT, 'examples/assets/character.glb');
export const AVATAR = join(ROOT, 'examples/assets/avatar.vrm');

export const load = (path: string) => readModel(readFileSync(path), path, diskFiles());
export const loadShared = (name: string) => load(join(SHARED, 'data', name));
export const loadCharacter = () => load(CHARACTER);
