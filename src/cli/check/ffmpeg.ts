import { spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { resolve } from 'node:path';
import { extensionOf } from '../../core/io/files.js';
import { requireProgram } from '../../hosts/node/programs.js';
import { readFailure } from '../../hosts/node/read.js';

/** Characters of ffmpeg's log that are kept. */
const MAX_LOG_LENGTH = 1 << 20;
/** Each line of the log then says how grave it is, which sets it apart from a file's own text. */
const QUIET = ['-nostdin', '-hide_banner', '-nostats', '-loglevel', 'level+info'];

export interface Decoding {
  readonly log: string;
  /** The first error that ffmpeg met, which is the cause of any others. It may have gone on. */
  readonly complaint: string | undefined;
  /** Why it stopped, if it failed. */
  readonly failure: string | undefined;
}

export interface DecodeOptions {
  readonly decoder?: string | undefined;
  readonly onData?: (bytes: Buffer) => void;
}

/** Runs ffmpeg on a file. It may open only files, whatever a playlist names. */
export async function decode(
  path: string,
  output: readonly string[],
  { decoder, onData }: DecodeOptions = {},
): Promise<Decoding> {
  const program = requireProgram('ffmpeg');
  const url = `file:${resolve(path)}`;
  // ffmpeg takes an image named like "my%20cat.png" for a numbered series, unless it sees no name.
  const isPiped = url.includes('%') && ['png', 'webp'].includes(extensionOf(path));
  const input = [
    ...(decoder ? ['-c:v', decoder] : []),
    ...['-protocol_whitelist', isPiped ? 'pipe' : 'file', '-i', isPiped ? 'pipe:0' : url],
  ];
  const stdin = isPiped ? openSync(path, 'r') : 'ignore';
  const child = spawn(program, [...QUIET, ...input, '-an', '-sn', ...output], {
    stdio: [stdin, 'pipe', 'pipe'],
    env: { ...process.env, AV_LOG_FORCE_NOCOLOR: '1' },
  });
  if (stdin !== 'ignore') closeSync(stdin);
  let log = '';
  child.stdout?.on('data', (bytes: Buffer) => onData?.(bytes));
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    if (log.length < MAX_LOG_LENGTH) log += text;
  });
  const ending = await new Promise<number | string | null>((done, fail) => {
    child.on('error', (error) => fail(readFailure(error, program)));
    child.on('close', (status, signal) => done(status ?? signal));
  });
  const complaint = /^(?:\[[^\]]*\] )*\[(?:error|fatal)\] (.+)/m
    .exec(log)?.[1]
    .replace(`${url}: `, '');
  const failure = ending === 0 ? undefined : (complaint ?? `it ended with ${ending}`);
  return { log, complaint, failure };
}
