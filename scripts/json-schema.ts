import { toJsonSchema, type JsonSchema } from '@valibot/to-json-schema';
import type * as v from 'valibot';
import { BLOCKS } from '../src/scene/blocks/index.js';
import { sceneSchema } from '../src/scene/description.js';

/** The scene format for editors. Checks that JSON Schema cannot state are left to loading. */
export async function sceneJsonSchema(): Promise<JsonSchema> {
  const blocks: Record<string, v.GenericSchema> = {};
  for (const [name, load] of Object.entries(BLOCKS)) blocks[name] = (await load()).block.schema;
  const schema = toJsonSchema(sceneSchema(blocks), { typeMode: 'input', errorMode: 'ignore' });
  return { ...schema, title: 'Astir scene' };
}
