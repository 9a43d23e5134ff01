/** The shaders of `ambientMesh`. Pixi's y is down, so it is flipped on the way through `astirTilt`. */
import { GlProgram, GpuProgram } from 'pixi.js';
import { poseGlsl, poseWgsl } from '../../../ambient/pose-shaders.js';

export function glProgram(): GlProgram {
  const vertex = `#version 300 es
${poseGlsl()}
in vec2 aPosition;
in vec3 aCorner;
in vec3 aHome;
in uvec4 aSway;
in uvec4 aBend;
uniform mat3 uProjectionMatrix, uWorldTransformMatrix, uTransformMatrix;
uniform vec4 uColor, uWorldColorAlpha, uNow;
uniform mat4 uWind, uSetup;
uniform highp sampler2D uTouches;
out vec2 vUV;
out vec4 vColor;
void main() {
  vec3 pose = astirPose(aSway, aBend, vec3(aHome.xy, 0.0), aCorner.z, uNow, uWind, uSetup, uTouches);
  vec3 arm = astirTilt(vec3(aPosition.x, -aPosition.y, 0.0) * aHome.z, vec3(pose.x, 0.0, 0.0), uSetup);
  vec2 place = aHome.xy + vec2(arm.x, -arm.y) + uSetup[2].y * pose.xy;
  gl_Position = vec4((uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(place, 1.0)).xy, 0.0, 1.0);
  vUV = aCorner.xy;
  vColor = uColor * uWorldColorAlpha;
}`;
  const fragment = `#version 300 es
in vec2 vUV;
in vec4 vColor;
uniform sampler2D uPicture;
out vec4 color;
void main() {
  color = texture(uPicture, vUV) * vColor;
}`;
  return GlProgram.from({ vertex, fragment, name: 'astir-ambient' });
}

export function gpuProgram(): GpuProgram {
  const source = `
struct GlobalUniforms { uProjectionMatrix: mat3x3<f32>, uWorldTransformMatrix: mat3x3<f32>, uWorldColorAlpha: vec4<f32>, uResolution: vec2<f32> }
struct LocalUniforms { uTransformMatrix: mat3x3<f32>, uColor: vec4<f32>, uRound: f32 }
struct Frame { uNow: vec4<f32>, uWind: mat4x4<f32>, uSetup: mat4x4<f32> }
struct Vertex { @builtin(position) position: vec4<f32>, @location(0) uv: vec2<f32>, @location(1) color: vec4<f32> }
@group(0) @binding(0) var<uniform> globalUniforms: GlobalUniforms;
@group(1) @binding(0) var<uniform> localUniforms: LocalUniforms;
@group(2) @binding(0) var<uniform> frame: Frame;
@group(2) @binding(1) var uTouches: texture_2d<f32>;
@group(2) @binding(2) var uPicture: texture_2d<f32>;
@group(2) @binding(3) var uSampler: sampler;
${poseWgsl()}
@vertex fn mainVertex(@location(0) aPosition: vec2<f32>, @location(1) aCorner: vec3<f32>, @location(2) aHome: vec3<f32>, @location(3) aSway: vec4<u32>, @location(4) aBend: vec4<u32>) -> Vertex {
  let pose = astirPose(aSway, aBend, vec3f(aHome.xy, 0.0), aCorner.z, frame.uNow, frame.uWind, frame.uSetup, uTouches);
  let arm = astirTilt(vec3f(aPosition.x, -aPosition.y, 0.0) * aHome.z, vec3f(pose.x, 0.0, 0.0), frame.uSetup);
  let place = aHome.xy + vec2f(arm.x, -arm.y) + frame.uSetup[2].y * pose.xy;
  let toScreen = globalUniforms.uProjectionMatrix * globalUniforms.uWorldTransformMatrix * localUniforms.uTransformMatrix;
  return Vertex(vec4f((toScreen * vec3f(place, 1.0)).xy, 0.0, 1.0), aCorner.xy, localUniforms.uColor * globalUniforms.uWorldColorAlpha);
}
@fragment fn mainFragment(@location(0) uv: vec2<f32>, @location(1) color: vec4<f32>) -> @location(0) vec4<f32> {
  return textureSample(uPicture, uSampler, uv) * color;
}`;
  const program = GpuProgram.from({
    vertex: { source, entryPoint: 'mainVertex' },
    fragment: { source, entryPoint: 'mainFragment' },
  });
  // Pixi takes every texture to be one that a fragment filters.
  Object.assign(program.gpuLayout[2][1], {
    visibility: 1,
    texture: { sampleType: 'unfilterable-float' },
  });
  return program;
}
