/** The JSON that Aseprite and TexturePacker write. Keys that play no part are ignored. */
import * as v from 'valibot';
import { AstirError, quote } from '../core/error.js';
import { parseOptions } from '../core/options/parse.js';
import { flag, list, number, oneOf, text, whole } from '../core/options/schema.js';
import { inTimelineOrder } from './hash-order.js';

/** The way to export a sheet whose frames are those that its tags count. */
export const AS_ONE_TIMELINE =
  'Export all the frames, without Split Layers, Split Tags or Ignore Empty';

const REQUIRED = 'an object with all its usual keys';
const size = { w: number(0), h: number(0) };
const spot = v.object({ x: number(), y: number() }, REQUIRED);
const rectangle = v.object({ ...spot.entries, ...size }, REQUIRED);
const numeral = v.pipe(
  v.string(),
  v.check((digits) => /^\s*\d+\s*$/.test(digits), 'a whole number'),
  v.transform(Number),
);

const frame = v.object(
  {
    filename: v.optional(text()),
    frame: rectangle,
    rotated: v.optional(flag(), false),
    trimmed: v.optional(flag()),
    spriteSourceSize: v.optional(rectangle),
    sourceSize: v.optional(v.object(size, REQUIRED)),
    duration: v.optional(number(0)),
    pivot: v.optional(spot),
    anchor: v.optional(spot),
    vertices: v.optional(v.unknown()),
  },
  REQUIRED,
);

const tag = v.object(
  {
    name: text(),
    from: whole(),
    to: whole(),
    direction: v.optional(oneOf(['forward', 'reverse', 'pingpong', 'pingpong_reverse']), 'forward'),
    repeat: v.optional(v.pipe(v.union([v.number(), numeral], 'a whole number'), whole(0, 1e9)), 0),
  },
  REQUIRED,
);

const sliceKey = v.object({ frame: whole(), bounds: rectangle, pivot: v.optional(spot) }, REQUIRED);

/** TexturePacker writes it as text. What is no size, such as 0 or nothing at all, leaves it as it is. */
const scale = v.fallback(
  v.pipe(v.union([v.number(), v.string()]), v.transform(Number), number(1e-3, 1e3)),
  1,
);

const meta = v.object(
  {
    app: v.optional(v.unknown()),
    version: v.optional(v.unknown()),
    image: v.optional(text()),
    scale,
    frameTags: v.optional(list(tag), []),
    layers: v.fallback(list(v.object({ name: v.string() })), []),
    slices: v.optional(list(v.object({ keys: v.optional(list(sliceKey), []) }, REQUIRED)), []),
    related_multi_packs: v.optional(list(text()), []),
  },
  REQUIRED,
);

export type AtlasFrame = v.InferOutput<typeof frame> & {
  name: string;
  /** As the file writes it. */
  image: string | undefined;
  /** Takes the place of `image`, and is used as it is. */
  picture?: string;
};
export type AtlasTag = v.InferOutput<typeof tag>;

export interface AtlasFile {
  readonly file: string;
  readonly frames: readonly AtlasFrame[];
  readonly meta: v.InferOutput<typeof meta>;
  /** Each frame's place on the artist's timeline, where that is not its place in the sheet. */
  readonly moments?: readonly number[];
  /** Frame names by clip, as TexturePacker writes for Pixi. */
  readonly animations: readonly (readonly [string, readonly string[]])[];
}

function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value ? (value as Record<string, unknown>) : {};
}

/** Whether parsed JSON is meant to be a sprite sheet, sound or not. */
export function isAtlas(json: unknown): boolean {
  const { frames, textures } = fieldsOf(json);
  return typeof (frames ?? fieldsOf(fieldsOf(textures)[0]).frames) === 'object';
}

export function isAseprite({ app }: AtlasFile['meta']): boolean {
  return typeof app === 'string' && /aseprite|libresprite/i.test(app);
}

/** A string in JSON, and its colon if it is a key. */
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?/g;

/** The keys of a top-level object. With its offset put before it, each key stays as written. */
function writtenKeys(source: string, name: string): string[] {
  const numbered = source.replace(STRING, (string, colon: string | undefined, offset: number) =>
    colon ? `"${offset} ${string.slice(1)}` : string,
  );
  const unnumbered = (key: string): string => key.slice(key.indexOf(' ') + 1);
  const entries = Object.entries(fieldsOf(JSON.parse(numbered)));
  const found = entries.findLast(([key]) => unnumbered(key) === name);
  return Object.keys(fieldsOf(found?.[1])).map(unnumbered);
}

/**
 * Tags count frames in the file's order, but JavaScript lists a key such as "10" before "09", and
 * keeps only one of the frames that share a key.
 */
function inWrittenOrder(frames: unknown, source: string): [string, unknown][] {
  const fields = fieldsOf(frames);
  if (Array.isArray(frames)) return Object.entries(fields);
  const names = new Set<string>();
  for (const name of writtenKeys(source, 'frames')) {
    if (names.has(name)) {
      const remedy = 'Export the JSON as an array, or give each frame a name of its own';
      throw new AstirError('invalid-file', `two frames are named ${quote(name)}. ${remedy}`);
    }
    names.add(name);
  }
  return [...names].map((name) => [name, fields[name]]);
}

/** Aseprite can write the image's whole path on the artist's machine. It is kept beside the JSON. */
function imageOf(about: AtlasFile['meta']): string | undefined {
  const { image } = about;
  const isLocal =
    isAseprite(about) &&
    /^([a-z]:[\\/]|\\\\|\/(Users|home|Volumes|mnt|media)\/)/i.test(image ?? '');
  return isLocal ? image?.split(/[\\/]/).pop() : image;
}

function readFrames(
  frames: unknown,
  image: string | undefined,
  path: (string | number)[],
  entries = Object.entries(fieldsOf(frames)),
): AtlasFrame[] {
  return entries.map(([key, entry]) => {
    const read = parseOptions(frame, entry, [...path, Array.isArray(frames) ? Number(key) : key]);
    return { ...read, name: read.filename ?? key, image };
  });
}

function readFields(json: Record<string, unknown>, source: string, file: string): AtlasFile {
  const about = parseOptions(meta, json.meta ?? {}, ['meta']);
  const page = v.object({ image: text(), frames: v.unknown() }, REQUIRED);
  const frames = json.frames
    ? readFrames(json.frames, imageOf(about), ['frames'], inWrittenOrder(json.frames, source))
    : parseOptions(list(page), json.textures, ['textures']).flatMap(({ frames, image }, index) =>
        readFrames(frames, image, ['textures', index, 'frames']),
      );
  const animations = Object.entries(fieldsOf(json.animations)).map(
    ([name, members]) => [name, parseOptions(list(text()), members, ['animations', name])] as const,
  );
  // Phaser's format has the scale on each texture.
  const texture = fieldsOf(fieldsOf(json.textures)[0]);
  if (!json.frames && texture.scale !== undefined) about.scale = parseOptions(scale, texture.scale);
  const isHash = Boolean(json.frames) && !Array.isArray(json.frames);
  const isTimeline = isHash && (isAseprite(about) || about.frameTags.length > 0);
  const ordered = isTimeline ? inTimelineOrder(frames, about.frameTags) : frames;
  return { file, frames: ordered, meta: about, animations };
}

/** `source` is strict JSON. */
export function readAtlasFile(source: string, file: string): AtlasFile {
  const json: unknown = JSON.parse(source);
  if (!isAtlas(json)) {
    const reason = 'found no "frames", expected JSON exported by Aseprite or TexturePacker';
    throw new AstirError('invalid-file', reason, { file });
  }
  try {
    return readFields(fieldsOf(json), source, file);
  } catch (error) {
    if (!(error instanceof AstirError)) throw error;
    throw new AstirError('invalid-file', error.reason, { file, path: error.place.path });
  }
}
