import { DataTexture, FloatType, RGBAFormat, type Material, type Texture } from 'three';
import { extendShader } from '../renderer.js';

/** Texels. Every WebGL 2 device takes this width, and a matrix never straddles two rows. */
const WIDTH = 2048;

/** Matrices as a texture. Where their buffer has room for whole rows, it is uploaded as it is. */
export class BoneTexture {
  readonly texture: DataTexture;
  readonly #data: Float32Array;

  constructor(matrices: Float32Array) {
    const width = Math.max(4, Math.min(WIDTH, matrices.length / 4));
    const height = Math.max(1, Math.ceil(matrices.length / 4 / width));
    const length = width * height * 4;
    const fits = matrices.byteOffset + length * 4 <= matrices.buffer.byteLength;
    this.#data = fits
      ? new Float32Array(matrices.buffer, matrices.byteOffset, length)
      : new Float32Array(length);
    this.texture = new DataTexture(this.#data, width, height, RGBAFormat, FloatType);
    this.update(matrices);
  }

  update(matrices: Float32Array): void {
    if (matrices.buffer !== this.#data.buffer)
      this.#data.set(matrices.subarray(0, this.#data.length));
    this.texture.needsUpdate = true;
  }
}

const DECLARATIONS = /* glsl */ `
uniform highp sampler2D astirPoses;
uniform highp sampler2D astirBinds;
uniform int astirJoints;
attribute vec4 astirBone;
attribute vec4 astirWeight;

mat4 astirMatrix(highp sampler2D source, int index) {
  int width = textureSize(source, 0).x;
  ivec2 at = ivec2(index * 4 % width, index * 4 / width);
  return mat4(
    texelFetch(source, at, 0), texelFetch(source, at + ivec2(1, 0), 0),
    texelFetch(source, at + ivec2(2, 0), 0), texelFetch(source, at + ivec2(3, 0), 0));
}

// An inverse bind matrix has no use for its bottom row, so that carries its bone's joint.
mat4 astirSkin() {
  mat4 skin = mat4(0.0);
  for (int slot = 0; slot < 4; slot++) {
    if (astirWeight[slot] == 0.0) continue;
    mat4 bind = astirMatrix(astirBinds, int(astirBone[slot]));
    int joint = int(bind[0][3]);
    bind[0][3] = 0.0;
    skin += astirWeight[slot] * (astirMatrix(astirPoses, gl_InstanceID * astirJoints + joint) * bind);
  }
  return skin;
}

// The inverse transpose, but for its size, so that a stretched or mirrored part is lit rightly.
vec3 astirNormal(mat3 pose, vec3 normal) {
  mat3 faces = mat3(cross(pose[1], pose[2]), cross(pose[2], pose[0]), cross(pose[0], pose[1]));
  return normalize(faces * normal) * sign(dot(faces[0], pose[0]));
}
`;

/** Makes a material's vertices follow the bones of their own instance. */
export function skinByTexture(
  material: Material,
  original: Material,
  poses: Texture,
  binds: Texture,
  joints: number,
): void {
  extendShader(material, original, 'astirSkin', (shader) => {
    Object.assign(shader.uniforms, {
      astirPoses: { value: poses },
      astirBinds: { value: binds },
      astirJoints: { value: joints },
    });
    shader.vertexShader = shader.vertexShader
      .replace(
        /void main\(\s*\)\s*\{/,
        `${DECLARATIONS}\nvoid main() {\nmat4 astirPose = astirSkin();`,
      )
      .replace(
        '#include <skinning_vertex>',
        'transformed = (astirPose * vec4(transformed, 1.0)).xyz;',
      )
      .replace(
        '#include <skinnormal_vertex>',
        'objectNormal = astirNormal(mat3(astirPose), objectNormal);\n#ifdef USE_TANGENT\nobjectTangent = mat3(astirPose) * objectTangent;\n#endif',
      );
  });
}
