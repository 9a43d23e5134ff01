import { spawnSync } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { AstirError } from '../../core/error.js';
import { systemCode } from './read.js';

const PROGRAMS = {
  chromium: {
    variable: 'CHROMIUM_PATH',
    names: ['chromium', 'chromium-browser', 'google-chrome', 'chrome', 'msedge'],
    places: [
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      '/Applications/Chromium.app/Contents/MacOS/Chromium',
      'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    ],
  },
  ffmpeg: { variable: 'FFMPEG_PATH', names: ['ffmpeg'], places: [] },
};

function isRunnable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The first of these programs on `PATH`. */
export function findOnPath(...names: readonly string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const suffix = process.platform === 'win32' ? '.exe' : '';
  return names.flatMap((name) => folders.map((dir) => join(dir, name + suffix))).find(isRunnable);
}

/** Looks at the program's environment variable, then on `PATH`, then in its usual places. */
export function findProgram(program: keyof typeof PROGRAMS): string | undefined {
  const { variable, names, places } = PROGRAMS[program];
  const chosen = process.env[variable];
  if (chosen) return isRunnable(chosen) ? chosen : undefined;
  return findOnPath(...names) ?? places.find(isRunnable);
}

export function requireProgram(program: keyof typeof PROGRAMS): string {
  const path = findProgram(program);
  if (path) return path;
  const { variable } = PROGRAMS[program];
  if (process.env[variable]) {
    const found = `${variable} is "${process.env[variable]}", which is not a program that can be run`;
    throw new AstirError('missing-dependency', `${found}. Set it to the path of ${program} itself`);
  }
  const install = `"apt-get install ${program}" or "brew install ${program}"`;
  const remedy = `Install it with ${install}, or set ${variable} to its path`;
  throw new AstirError('missing-dependency', `${program} was not found. ${remedy}`);
}

/** The video codecs that ffmpeg was built with, or nothing if it does not say. */
export function ffmpegCodecs(kind: 'encoders' | 'decoders'): ReadonlySet<string> | undefined {
  const { status, stdout } = spawnSync(requireProgram('ffmpeg'), ['-hide_banner', `-${kind}`], {
    encoding: 'utf8',
  });
  return status === 0 ? new Set(stdout.match(/(?<=^ V\S{5} )[\w-]+/gm)) : undefined;
}

/** Loads an optional package; if it is missing, the error gives the command that installs it. */
export async function importPeer<T>(name: string, load: () => Promise<T>): Promise<T> {
  try {
    return await load();
  } catch (error) {
    if (!systemCode(error).endsWith('MODULE_NOT_FOUND')) throw error;
    const reason = `this needs the package ${name}. Install it with "npm install ${name}"`;
    throw new AstirError('missing-dependency', reason);
  }
}
