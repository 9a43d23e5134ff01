import { DataTexture, FloatType, Matrix4, RGBAFormat, Vector4 } from 'three';
import type { Ambient } from '../../../ambient/ambient.js';
import { frameUniforms } from '../../../ambient/instances.js';
import { TOUCH_ROW } from '../../../ambient/pose-shaders.js';

/** The names of the instanced attributes: two waves, and the anchor with the height. */
export const [SWAY, BEND, STEM] = ['astirSwayWave', 'astirBendWave', 'astirStem'];

function touchTexture(rows: number): DataTexture {
  const texels = new Float32Array(4 * TOUCH_ROW * rows);
  const texture = new DataTexture(texels, TOUCH_ROW, rows, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}

/** In the form that WebGLRenderer takes. Nodes read the same objects. */
export class Uniforms {
  readonly astirNow: { value: Vector4 } = { value: new Vector4() };
  readonly astirAir: { value: Matrix4 } = { value: new Matrix4() };
  readonly astirSetup: { value: Matrix4 } = { value: new Matrix4() };
  readonly astirTouches: { value: DataTexture } = { value: touchTexture(1) };

  refresh(ambient: Ambient): void {
    const { now, wind, setup, touches } = frameUniforms(ambient);
    this.astirNow.value.fromArray(now);
    this.astirAir.value.fromArray(wind);
    this.astirSetup.value.fromArray(setup);
    if (!touches.length) return;
    const rows = touches.length / (4 * TOUCH_ROW);
    if (rows > this.astirTouches.value.image.height) {
      this.astirTouches.value.dispose();
      this.astirTouches.value = touchTexture(2 * rows);
    }
    this.astirTouches.value.image.data?.set(touches);
    this.astirTouches.value.needsUpdate = true;
  }
}
