/** Builds the studio as a static site in dist/studio, with every example scene as its gallery. */
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { build } from 'vite';
import { parse } from 'yaml';
import { canvasSource } from '../src/cli/render/canvas-source.js';
import { CONTENT_POLICY, SCENE_ADDRESS } from '../src/cli/studio/protocol.js';
import { diskFiles } from '../src/hosts/node/read.js';
import { createScene, type SceneDescription } from '../src/index.js';
import * as gallery from '../studio/project/gallery-list.js';
import { sceneJsonSchema } from './json-schema.js';
import { entryPoints, ROOT } from './paths.js';

const SITE = join(ROOT, 'dist/studio');
const EXAMPLES = join(ROOT, 'examples');
const OPENING = 'dusk.yaml';
const PICTURE_SIZE = { width: 384, height: 216 };
const PICTURE_SECONDS = 3;
/** Pictures are painted flat, to need no browser, so a model shows as limbs of this colour. */
const LIMBS = '#4a3468';

function write(address: string, content: string | Uint8Array): void {
  mkdirSync(dirname(join(SITE, address)), { recursive: true });
  writeFileSync(join(SITE, address), content);
}

async function pictureOf(name: string): Promise<Uint8Array> {
  const file = join(EXAMPLES, name);
  const description = parse(readFileSync(file, 'utf8')) as SceneDescription;
  for (const { motion } of Object.values(description.actors)) {
    if (motion) Object.assign(motion, { color: LIMBS });
  }
  const scene = await createScene(description, { file, files: diskFiles() });
  const picture = await (await canvasSource(scene, PICTURE_SIZE)).pngAt(PICTURE_SECONDS);
  scene.dispose();
  return picture;
}

async function writeGallery(): Promise<void> {
  const others = readdirSync(EXAMPLES).filter((name) => name.endsWith('.yaml') && name !== OPENING);
  const names = [OPENING, ...others.sort()];
  const assets = readdirSync(join(EXAMPLES, 'assets'), { recursive: true, encoding: 'utf8' });
  const list: gallery.GalleryList = {
    examples: names.map((name) => ({ name, text: readFileSync(join(EXAMPLES, name), 'utf8') })),
    assets: assets.map((name) => `assets/${name.replaceAll(sep, '/')}`),
  };
  write(gallery.GALLERY_ADDRESS, JSON.stringify(list));
  cpSync(join(EXAMPLES, 'assets'), join(SITE, gallery.GALLERY_FOLDER, 'assets'), {
    recursive: true,
  });
  for (const name of names) write(`${gallery.GALLERY_FOLDER}${name}.png`, await pictureOf(name));
}

await build({
  configFile: false,
  root: join(ROOT, 'studio'),
  base: './',
  cacheDir: join(ROOT, '.cache/studio'),
  logLevel: 'error',
  resolve: {
    alias: entryPoints().map(([name, replacement]) => ({
      find: new RegExp(`^${name}$`),
      replacement,
    })),
  },
  worker: { format: 'es' },
  build: {
    outDir: SITE,
    emptyOutDir: true,
    target: 'es2022',
    reportCompressedSize: false,
  },
  plugins: [
    {
      name: 'content-policy',
      transformIndexHtml: () => [
        {
          tag: 'meta',
          attrs: { 'http-equiv': 'Content-Security-Policy', content: CONTENT_POLICY },
        },
      ],
    },
  ],
});
write(gallery.SCHEMA_ADDRESS, JSON.stringify(await sceneJsonSchema()));
// A static site has no scene on disk. The server answers in this file's place when it has one.
write(SCENE_ADDRESS, 'null');
await writeGallery();
