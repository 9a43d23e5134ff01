import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './paths.js';
import { sceneReference } from './scene-reference.js';

writeFileSync(join(ROOT, 'docs/scene-reference.md'), await sceneReference());
