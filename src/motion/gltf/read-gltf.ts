import * as v from 'valibot';
import { quote } from '../../core/error.js';
import type { Files } from '../../core/io/files.js';
import { checkLimit, limitOverrides, type Limits } from '../../core/options/limits.js';
import { parseOptions } from '../../core/options/parse.js';
import { object, text } from '../../core/options/schema.js';
import type { FileContent } from '../../core/io/text.js';
import { assembleClip, morphTracks, type RawTrack } from '../clips/assemble.js';
import type { Model } from '../model.js';
import { standing } from '../rest-pose.js';
import { makeUnique } from '../skeleton/names.js';
import { budgetFor, readAccessors } from './accessors.js';
import { openContainer, type Container } from './container.js';
import { entryOf, readLayout, type Layout } from './layout.js';
import { readNodes } from './nodes.js';

export interface GltfOptions {
  /** The file's path: it names the file in errors, and side files are found beside it. */
  readonly file?: string;
  /** Reads side files, such as the `.bin` of a `.gltf`. A GLB needs none. */
  readonly files?: Files;
  readonly limits?: Partial<Limits>;
}

const schema = object({
  file: v.optional(text()),
  files: v.optional(
    v.custom<Files>(
      (files) => typeof (Object(files) as Files).read === 'function',
      'an object with read(path)',
    ),
  ),
  limits: v.optional(limitOverrides()),
});

const INTERPOLATIONS = { STEP: 'step', LINEAR: 'linear', CUBICSPLINE: 'cubic' } as const;

type Target = Layout['animations'][number]['channels'][number]['target'];

/** What a channel animates. `KHR_animation_pointer` gives it as a path, which may name one weight. */
function resolve(target: Target): {
  node?: number | undefined;
  path: string;
  weight?: number | undefined;
} {
  const pointer = target.extensions?.KHR_animation_pointer.pointer ?? '';
  const match = /^\/nodes\/(\d+)\/(translation|rotation|scale|weights(?:\/(\d+))?)$/.exec(pointer);
  if (target.path !== 'pointer' || !match) return target;
  return {
    node: Number(match[1]),
    path: match[2],
    weight: match[3] ? Number(match[3]) : undefined,
  };
}

export function openGltf(
  content: FileContent,
  options: GltfOptions,
): { container: Container; layout: Layout; limits: Partial<Limits> | undefined } {
  const { file, files, limits } = parseOptions(schema, options);
  checkLimit('fileBytes', content.length, 'bytes', limits, { file });
  const container = openContainer(content, file, files);
  return { container, layout: readLayout(container.json, file), limits };
}

/**
 * Reads the nodes and animations of a glTF, GLB or VRM file. Meshes and textures are not read, so
 * they may be missing or compressed.
 */
export async function readGltf(content: FileContent, options: GltfOptions = {}): Promise<Model> {
  const { container, layout, limits } = openGltf(content, options);
  const { file } = layout;
  const spend = budgetFor(file, limits);
  const { skeleton, nodes, warnings: ofVrm } = readNodes(layout, spend, limits);
  const jointOfNode = [...nodes.keys()].sort((a, b) => nodes[a] - nodes[b]);
  const used = layout.animations.flatMap(({ samplers }) =>
    samplers.flatMap(({ input, output }) => [input, output]),
  );
  const data = await readAccessors(layout, container, spend, used, 'animation');
  const names = makeUnique(
    layout.animations.map(({ name }, index) => name || `animation_${index}`),
  );
  const warnings = new Set(ofVrm);

  const clips = layout.animations.map(({ channels, samplers }, index) => {
    const tracks = channels.flatMap(({ sampler, target: aim }): RawTrack[] => {
      const { node, path, weight } = resolve(aim);
      const { input, output, interpolation } = entryOf(
        samplers,
        sampler,
        ['animations', index, 'samplers'],
        file,
      );
      const keys = {
        interpolation: INTERPOLATIONS[interpolation],
        times: data.get(input) ?? [],
        values: data.get(output) ?? [],
      };
      spend(keys.values.length * 4);
      const target = node === undefined ? -1 : entryOf(jointOfNode, node, ['nodes'], file);
      if (target >= 0 && path === 'weights') return morphTracks(skeleton, target, keys);
      if (target >= 0 && (path === 'translation' || path === 'rotation' || path === 'scale')) {
        return [{ ...keys, property: path, target }];
      }
      const morph =
        weight === undefined
          ? -1
          : skeleton.morphs.findIndex((each) => each.joint === target && each.target === weight);
      if (morph >= 0) return [{ ...keys, property: 'morph', target: morph }];
      warnings.add(
        `the clip ${quote(names[index])} animates something that is not a node; that part is left out`,
      );
      return [];
    });
    return assembleClip(names[index], tracks, { file });
  });
  return standing({ skeleton, clips, warnings: [...warnings] });
}
