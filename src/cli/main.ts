import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { AstirError } from '../core/error.js';
import { printable } from './output.js';

const BAD_INPUT = 2;

/** Each module fills in the command that it is given. Only the one in use is loaded. */
const COMMANDS: Readonly<Record<string, () => Promise<{ define(command: Command): void }>>> = {
  run: () => import('./commands/run.js'),
  check: () => import('./commands/check.js'),
  life: () => import('./commands/life.js'),
  path: () => import('./commands/path.js'),
  inspect: () => import('./commands/inspect.js'),
  render: () => import('./commands/render.js'),
  bake: () => import('./commands/bake.js'),
  studio: () => import('./commands/studio.js'),
  init: () => import('./commands/init.js'),
};

function packageVersion(): string {
  const manifest = readFileSync(new URL('../../package.json', import.meta.url), 'utf8');
  return (JSON.parse(manifest) as { version: string }).version;
}

/** Runs the command line, and sets the exit status. A command sets status 1 itself. */
export async function main(args: readonly string[]): Promise<void> {
  const program = new Command('astir')
    .description('Behavioural animation: things that decide for themselves how to move.')
    .version(packageVersion())
    .exitOverride();
  for (const name of Object.hasOwn(COMMANDS, args[0]) ? [args[0]] : Object.keys(COMMANDS)) {
    (await COMMANDS[name]()).define(program.command(name));
  }
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
    } else if (error instanceof AstirError) {
      process.stderr.write(`error: ${printable(error.message)} [${error.code}]\n`);
      process.exitCode = BAD_INPUT;
    } else {
      throw error;
    }
  }
}
