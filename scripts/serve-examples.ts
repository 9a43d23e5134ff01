/** `npm run examples` serves each example page from source, and prints its address. */
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './paths.js';
import { serveSource } from './serve.js';

const { origin } = await serveSource();
for (const name of readdirSync(join(ROOT, 'examples'))) {
  if (existsSync(join(ROOT, 'examples', name, 'index.html')))
    console.log(`${origin}/examples/${name}/`);
}
