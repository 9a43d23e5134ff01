import { createScene } from 'astir';
import { playScene, fetchFiles } from 'astir/canvas';
import { GALLERY_ADDRESS, GALLERY_FOLDER, type GalleryList } from './project/gallery-list.js';

const [{ name, text }] = ((await (await fetch(GALLERY_ADDRESS)).json()) as GalleryList).examples;
const scene = await createScene(text, { file: GALLERY_FOLDER + name, files: fetchFiles() });
await playScene('canvas', scene, { controls: true });
