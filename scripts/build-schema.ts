import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sceneJsonSchema } from './json-schema.js';
import { ROOT } from './paths.js';

writeFileSync(join(ROOT, 'dist/scene.schema.json'), `${JSON.stringify(await sceneJsonSchema())}\n`);
