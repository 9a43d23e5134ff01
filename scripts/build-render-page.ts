import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from './paths.js';

await build({
  entryPoints: [join(ROOT, 'src/cli/render/page/main.ts')],
  outfile: join(ROOT, 'dist/render-page.js'),
  bundle: true,
  minify: true,
  logLevel: 'error',
});
