import { extensionOf } from '../../core/io/files.js';
import { parseJson } from '../../core/io/json.js';
import { diskFiles, readBytes } from '../../hosts/node/read.js';
import { isAtlas } from '../../sprite/atlas-file.js';
import { formatOf } from '../../sprite/formats/detect.js';
import { loadSpriteSheet, type SpriteClip, type SpriteSheet } from '../../sprite/index.js';
import { playingFrames, sizeOf } from '../../sprite/playing.js';
import type { InspectFlags, Inspection, Inspector } from './inspector.js';

const MAX_FRAMES_LISTED = 1000;
const MAX_IMAGES_LISTED = 4;

function isSheet(path: string, bytes: Uint8Array): boolean {
  if (formatOf(bytes)) return true;
  try {
    return isAtlas(parseJson(bytes, path));
  } catch (error) {
    if (extensionOf(path).startsWith('json')) throw error;
    return false;
  }
}

function playingOrder({ cycle, frameCount }: SpriteClip): SpriteClip['cycle'] {
  const length = Math.min(frameCount, Math.max(cycle.length, MAX_FRAMES_LISTED));
  return Array.from({ length }, (_, index) => cycle[index % cycle.length]);
}

export const inspect: Inspector = async (path, bytes, flags) => {
  if (!isSheet(path, bytes)) return undefined;
  // A pipe can be read only once.
  const read = (file: string): Promise<Uint8Array> =>
    file === path ? Promise.resolve(bytes) : readBytes(file, flags.limit);
  return describe(await loadSpriteSheet(path, { read }, { limits: flags.limit }), [path], flags);
};

/** Several files, or a folder of them, as one sheet. */
export async function inspectTogether(
  paths: readonly string[],
  flags: InspectFlags,
): Promise<Inspection> {
  const sheet = await loadSpriteSheet(paths, diskFiles(flags.limit), { limits: flags.limit });
  return describe(sheet, paths, flags);
}

function describe(sheet: SpriteSheet, paths: readonly string[], flags: InspectFlags): Inspection {
  const isFew = sheet.images.length > 0 && sheet.images.length <= MAX_IMAGES_LISTED;
  const clips = [...sheet.clips.values()].map((clip) => ({
    name: clip.name,
    seconds: clip.seconds,
    frames: playingOrder(clip).map((step) => step.frame.index),
    durations: playingOrder(clip).map((step) => step.seconds),
  }));
  const chosen = sheet.clip(flags.clip).name;
  const [width, height] = sizeOf(playingFrames(sheet, [chosen]));
  const packed = sheet.resolution === 1 ? '' : ` at ${sheet.resolution}×`;
  const frame = flags.at === undefined ? undefined : sheet.frameAt(chosen, flags.at).index;
  const column = clips.reduce((widest, clip) => Math.max(widest, clip.name.length), 0);
  const lines = [
    `Sprite sheet in ${(isFew ? sheet.images : paths).join(', ')}: ${width} × ${height} px${packed}, frames: ${sheet.frames.length}`,
    ...clips.map(
      ({ name, seconds, frames }) =>
        `  ${name.padEnd(column)}  ${seconds.toFixed(3)} s  frames ${frames.join(' ')}`,
    ),
    ...(frame === undefined ? [] : [`At ${flags.at} s, ${chosen} shows frame ${frame}.`]),
  ];
  const { images, frames, resolution } = sheet;
  return {
    data: {
      kind: 'sprite',
      width,
      height,
      resolution,
      frameCount: frames.length,
      images,
      clips,
      frame,
    },
    words: lines.join('\n'),
  };
}
