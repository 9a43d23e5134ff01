import { readdir, readFile, stat } from 'node:fs/promises';
import { sep } from 'node:path';
import { AstirError, messageOf } from '../../core/error.js';
import type { Files } from '../../core/io/files.js';
import { checkLimit, type Limits } from '../../core/options/limits.js';

const CAUSES: Readonly<Record<string, string>> = {
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  ENOENT: 'its folder does not exist',
  ENOTDIR: 'part of its path is not a folder',
};

export function systemCode(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? '';
}

/** Why the operating system refused, in words. */
export function causeOf(error: unknown): string {
  return CAUSES[systemCode(error)] ?? messageOf(error);
}

/** Turns a failure to read into our error. */
export function readFailure(error: unknown, path: string): AstirError {
  if (error instanceof AstirError) return error;
  return ['ENOENT', 'ENOTDIR'].includes(systemCode(error))
    ? new AstirError('missing-file', `there is no file "${path}"`)
    : new AstirError('unreadable-file', `cannot read "${path}": ${causeOf(error)}`);
}

/** Reads a whole file, refusing one past a limit before reading any of it. */
export async function readBytes(
  path: string,
  limits?: Partial<Limits>,
  limit: 'fileBytes' | 'sceneBytes' = 'fileBytes',
): Promise<Uint8Array> {
  try {
    const status = await stat(path);
    if (status.isCharacterDevice()) {
      throw new AstirError('unreadable-file', `cannot read "${path}": it is a device`);
    }
    checkLimit(limit, status.size, 'bytes', limits, { file: path });
    const buffer = await readFile(path);
    return new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.length);
  } catch (error) {
    throw readFailure(error, path);
  }
}

/** What is in a folder, at any depth. Nothing if there is no such folder. */
export async function listFolder(folder: string): Promise<string[] | undefined> {
  try {
    return (await readdir(folder, { recursive: true })).map((path) => path.replaceAll(sep, '/'));
  } catch (error) {
    const failure = readFailure(error, folder);
    if (failure.code === 'missing-file') return undefined;
    throw failure;
  }
}

/** Files on disk. Relative paths start at the working directory. */
export function diskFiles(limits?: Partial<Limits>): Files {
  return { read: (path) => readBytes(path, limits), list: listFolder };
}
