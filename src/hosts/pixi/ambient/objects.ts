import { Container, Matrix, type PointData } from 'pixi.js';
import type { Ambient } from '../../../ambient/ambient.js';
import { anchorOf } from '../../../ambient/bend.js';
import { createAmbient } from '../../../ambient/create.js';
import { withLength, type InstanceLayers } from '../../../ambient/instances.js';
import type { BendAnchor } from '../../../ambient/options.js';
import { checkPosable } from '../../../ambient/pose-shaders.js';
import { createFigures, resetFigures } from '../../../core/draw/figures.js';
import { AstirError, quote } from '../../../core/error.js';
import { watchIntensity, type CalmOptions } from '../../dom/calm.js';

export interface PixiAmbientOptions extends InstanceLayers, CalmOptions {}

/** An object as the program placed it. */
interface Stem {
  readonly object: Container;
  readonly rest: Matrix;
  /** In the container's space. */
  readonly anchor: PointData;
  readonly height: number;
}

function stemOf(object: Container, held: BendAnchor): Stem {
  object.updateLocalTransform();
  const rest = object.localTransform.clone();
  const box = object.getLocalBounds().clone();
  box.applyMatrix(rest);
  const y = box.y + box.height * { foot: 1, hook: 0, none: 0.5 }[held];
  return { object, rest, anchor: { x: box.x + box.width / 2, y }, height: box.height };
}

/** Sets each part by itself, since `setFromMatrix` loses a mirror image and an origin. */
function place(object: Container, { a, b, c, d, tx, ty }: Matrix): void {
  const { scale, rotation } = object;
  const [flipX, flipY] = [scale.x, scale.y].map((side) => (side < 0 ? -1 : 1));
  object.skew.set(
    rotation - Math.atan2(-c * flipY, d * flipY),
    Math.atan2(b * flipX, a * flipX) - rotation,
  );
  scale.set(flipX * Math.hypot(a, b), flipY * Math.hypot(c, d));
  object.updateLocalTransform();
  object.position.set(
    object.x + tx - object.localTransform.tx,
    object.y + ty - object.localTransform.ty,
  );
}

/**
 * Has the children of a container sway, lean in the wind and give way to bodies, whatever they are.
 * Place them first, and call `advance` on the result each frame. Places are in the container's space.
 *
 * @example
 * const trees = ambient(orchard, { bend: true, wind });
 * app.ticker.add(({ deltaMS }) => trees.advance(deltaMS / 1000));
 */
export function ambient(container: Container, options: PixiAmbientOptions = {}): Ambient {
  if (!(container instanceof Container) || !container.children.length) {
    const reason = `found ${quote(container)}, expected a Pixi container with children. For particles, use ambientMesh`;
    throw new AstirError('invalid-call', reason);
  }
  const { reducedMotion, ...layers } = options;
  const { field } = createAmbient({ ...withLength(layers, 0), count: 0 });
  checkPosable(field);
  const held = anchorOf(field.state.settings) ?? 'foot';
  const stems = container.children.map((child) => stemOf(child, held));
  const positions = Float32Array.from(stems.flatMap(({ anchor }) => [anchor.x, anchor.y, 0]));
  const length = stems.reduce((sum, { height }) => sum + height, 0) / stems.length;
  const motion = createAmbient({ ...withLength(layers, length), positions });
  const stopDial = watchIntensity((level) => motion.inputs.intensity(level)?.(), { reducedMotion });
  const figures = createFigures(stems.length, 2);
  const [matrix, lean] = [new Matrix(), new Matrix()];
  /** Where each was last put. If it is elsewhere now, the program has moved it. */
  const shown = stems.map(({ rest }) => rest.clone());
  const { onRender } = container;

  container.onRender = (...renderer): void => {
    onRender?.(...renderer);
    resetFigures(figures, positions);
    motion.arrange(figures);
    stems.forEach((stem, index) => {
      const { object } = stem;
      if (object.destroyed) return;
      object.updateLocalTransform();
      const [movedX, movedY] = [
        object.localTransform.tx - shown[index].tx,
        object.localTransform.ty - shown[index].ty,
      ];
      const { rest, anchor } = (stems[index] =
        movedX || movedY ? shifted(stem, movedX, movedY) : stem);
      const bend = figures.bend[2 * index];
      const [x, y] = [0, 1].map(
        (axis) => figures.position[3 * index + axis] - positions[3 * index + axis],
      );
      matrix
        .copyFrom(rest)
        .translate(-anchor.x, -anchor.y)
        .prepend(lean.set(1, 0, -Math.sin(bend), Math.cos(bend), 0, 0));
      place(object, matrix.rotate(figures.rotation[index]).translate(anchor.x + x, anchor.y + y));
      object.updateLocalTransform();
      shown[index].copyFrom(object.localTransform);
    });
  };
  const release = (): void => {
    stopDial();
    if (!container.destroyed) container.onRender = onRender;
    for (const { object, rest } of stems) if (!object.destroyed) place(object, rest);
  };
  return Object.assign(motion, { release });
}

function shifted(stem: Stem, x: number, y: number): Stem {
  const anchor = { x: stem.anchor.x + x, y: stem.anchor.y + y };
  return { ...stem, anchor, rest: stem.rest.clone().translate(x, y) };
}
