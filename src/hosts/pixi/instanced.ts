import { Mesh, MeshGeometry, Texture } from 'pixi.js';
import { AstirError, quote } from '../../core/error.js';
import { parseInstanced, strokeOf } from '../../core/draw/stroke.js';
import type { FigureSource, InstancedOptions } from '../../core/draw/stroke.js';
import { ribsOf, stripIndices, stripUvs, writeStrips, type Part } from './strips.js';

/** An atlas keeps other pictures where a frame's empty margin was trimmed off. */
function partOf({ trim, width, height }: Texture): Part {
  if (!trim) return [0, 0, 1, 1];
  return [trim.left / width, trim.top / height, trim.right / width, trim.bottom / height];
}

/**
 * Draws a flock as one mesh, which refills itself whenever it is rendered. The picture shows one
 * boid from above, facing right. By default it is drawn at its own size, and beats wings or a tail
 * as the flock's look does.
 *
 * @example
 * app.stage.addChild(instanced(fish, await Assets.load('fish.png'), { size: 24 }));
 */
export function instanced(
  source: FigureSource,
  texture: Texture,
  options: InstancedOptions = {},
): Mesh {
  const { size, stroke = strokeOf(source.look) } = parseInstanced(source, options);
  if (!(texture instanceof Texture)) {
    throw new AstirError('invalid-call', `found ${quote(texture)}, expected a Pixi texture`);
  }
  const ribs = ribsOf(stroke);
  const geometry = new MeshGeometry({});
  geometry.batchMode = 'no-batch';
  const mesh = new Mesh({ geometry, texture });
  let capacity = 0;
  /** What the texture coordinates were made for. The mesh may be given another texture. */
  let mapped = '';
  const refill = (): void => {
    const figures = source.figures();
    if (figures.count > capacity || !capacity) {
      capacity = Math.max(1, figures.scale.length);
      geometry.positions = new Float32Array(capacity * ribs * 4);
      geometry.indices = stripIndices(capacity, ribs);
    }
    const part = partOf(mesh.texture);
    const mapping = [capacity, ...part].join();
    if (mapping !== mapped) geometry.uvs = stripUvs(capacity, ribs, part);
    mapped = mapping;
    const { width, height } = mesh.texture;
    const length = size ?? width;
    writeStrips(figures, stroke, length, (length * height) / width, part, geometry.positions);
    geometry.getBuffer('aPosition').update();
  };
  refill();
  mesh.onRender = refill;
  mesh.once('destroyed', () => geometry.destroy(true));
  return mesh;
}
