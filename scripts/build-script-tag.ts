/** Builds what a page can load with no bundler: the whole engine, and `astir/dom` by itself. */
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

const COMMON = {
  tsconfig: join(ROOT, 'tsconfig.json'),
  target: 'es2022',
  bundle: true,
  minify: true,
  logLevel: 'warning',
} as const;

// One classic script that sets `Astir` and defines `<astir-scene>`.
await build({
  ...COMMON,
  stdin: {
    contents: PARTS.map((part) => `export * from 'astir${part}';`).join('\n'),
    resolveDir: ROOT,
  },
  outfile: join(ROOT, 'dist/astir.global.js'),
  globalName: 'Astir',
  format: 'iife',
  // Loaded only on demand, and then only under Node.
  external: ['node:*'],
});

// A module, which fetches each artwork format's reader from beside it when that format is met.
await build({
  ...COMMON,
  entryPoints: { dom: join(ROOT, 'src/hosts/dom/index.ts') },
  outdir: join(ROOT, 'dist/browser'),
  format: 'esm',
  splitting: true,
});
