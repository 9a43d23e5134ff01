/**
 * Compiles each `src/<system>/kernel/kernels.json`, which maps a name to an AssemblyScript entry
 * and extra flags, into `<name>.wasm.ts` beside it: a module that exports the binary as base64.
 */
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ROOT } from './paths.js';

interface KernelRecipe {
  readonly entry: string;
  readonly flags?: readonly string[];
}

const FLAGS = '-O3 --runtime stub --noAssert --importMemory --use abort= --enable simd'.split(' ');

function fingerprint(folder: string, flags: readonly string[]): string {
  const hash = createHash('sha256').update(flags.join(' '));
  // The whole folder, since a kernel and its twin may share a file.
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
    if (/(?<!\.wasm|\.test)\.ts$/.test(name))
      hash.update(name).update(readFileSync(join(folder, name)));
  }
  return hash.digest('hex').slice(0, 16);
}

/** Lets a kernel share a file with its twin: AssemblyScript knows no `import type` and no `.js`. */
function readSource(file: string, folder: string): string | null {
  const path = resolve(folder, file);
  if (!existsSync(path)) return null;
  return readFileSync(path, 'utf8')
    .replace(/^import type [^;]*;/gm, '')
    .replace(/( from '[^']*)\.js'/g, "$1'");
}

async function buildKernel(folder: string, name: string, recipe: KernelRecipe): Promise<void> {
  const flags = [recipe.entry, ...FLAGS, ...(recipe.flags ?? [])];
  const target = join(folder, `${name}.wasm.ts`);
  const header = `// Built from simd/ (${fingerprint(folder, flags)}).\n`;
  if (existsSync(target) && readFileSync(target, 'utf8').startsWith(header)) return;

  const compiler = await import('assemblyscript/asc');
  const { error } = await compiler.main([...flags, '--baseDir', folder, '--outFile', 'out.wasm'], {
    stderr: process.stderr,
    readFile: readSource,
    writeFile(_file, contents): void {
      const binary = Buffer.from(contents).toString('base64');
      writeFileSync(target, `${header}export const binary: string = '${binary}';\n`);
    },
  });
  if (error) throw error;
}

for (const system of readdirSync(join(ROOT, 'src'))) {
  const folder = join(ROOT, 'src', system, 'kernel');
  const manifest = join(folder, 'kernels.json');
  if (!existsSync(manifest)) continue;
  const recipes = JSON.parse(readFileSync(manifest, 'utf8')) as Record<string, KernelRecipe>;
  for (const [name, recipe] of Object.entries(recipes)) await buildKernel(folder, name, recipe);
}
