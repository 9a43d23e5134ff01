/** Builds dist/astir.global.js: one classic script that sets `Astir` and defines `<astir-scene>`. */
import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from './paths.js';

/** Every entry point that runs in a page and needs no other library. */
const PARTS = [
  '',
  '/dom',
  '/canvas',
  '/element',
  '/idle',
  '/sprite',
  '/ambient',
  '/flock',
  '/life',
  '/motion',
  '/nav',
  '/nav/mesh',
  '/agents',
];

await build({
  stdin: {
    contents: PARTS.map((part) => `export * from 'astir${part}';`).join('\n'),
    resolveDir: ROOT,
  },
  outfile: join(ROOT, 'dist/astir.global.js'),
  tsconfig: join(ROOT, 'tsconfig.json'),
  globalName: 'Astir',
  format: 'iife',
  target: 'es2022',
  bundle: true,
  minify: true,
  // Loaded only on demand, and then only under Node.
  external: ['node:*'],
  logLevel: 'warning',
});
