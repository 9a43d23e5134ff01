/** Runs the shader functions in a page. Each gives, for every wave: sway, breath, drift, travel, fade. */
import { AMBIENT_GLSL, AMBIENT_WGSL } from '../index.js';

const SWAY = 'astirSway(sway, now, 1.0)';

/** `first` is GLSL for the first result, of `sway`, `breathe` and `now`. */
export function runGlsl(waves: number[][], now: number[], first = SWAY) {
  const gl = document.createElement('canvas').getContext('webgl2')!;
  const program = gl.createProgram();
  const vertex = `${AMBIENT_GLSL}
    layout(location = 0) in uvec4 sway; layout(location = 1) in uvec4 breathe;
    layout(location = 2) in uvec4 drift; layout(location = 3) in uvec4 travel;
    uniform vec4 now; out vec3 waves; out vec2 way;
    void main() {
      waves = vec3(${first}, astirBreathe(breathe, now, vec2(0.2, 0.9)), astirDrift(drift, now, 1.0));
      way = astirTravel(travel, now);
    }`;
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, 'void main() {}'],
  ] as const) {
    const shader = gl.createShader(type)!;
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS))
      throw Error(gl.getShaderInfoLog(shader)!);
    gl.attachShader(program, shader);
  }
  gl.transformFeedbackVaryings(program, ['waves', 'way'], gl.INTERLEAVED_ATTRIBS);
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.uniform4fv(gl.getUniformLocation(program, 'now'), now);
  waves.forEach((words, location) => {
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Uint32Array(words), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribIPointer(location, 4, gl.UNSIGNED_INT, 0, 0);
    gl.vertexAttribDivisor(location, 1);
  });
  const count = waves[0].length / 4;
  const results = new Float32Array(5 * count);
  gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
  gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, results, gl.STREAM_READ);
  gl.enable(gl.RASTERIZER_DISCARD);
  gl.beginTransformFeedback(gl.POINTS);
  gl.drawArraysInstanced(gl.POINTS, 0, 1, count);
  gl.endTransformFeedback();
  gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, results);
  return [...results];
}

export async function runWgsl(waves: number[][], now: number[], first = SWAY) {
  const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
  const count = waves[0].length / 4;
  const module = device.createShaderModule({
    code: `${AMBIENT_WGSL}
      @group(0) @binding(0) var<storage, read> waves: array<vec4u>;
      @group(0) @binding(1) var<uniform> now: vec4f;
      @group(0) @binding(2) var<storage, read_write> results: array<f32>;
      @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
        let way = astirTravel(waves[id.x + ${3 * count}u], now);
        let sway = waves[id.x];
        let breathe = waves[id.x + ${count}u];
        results[5u * id.x] = ${first.replace(/vec\d/g, '$&f').replaceAll('mat4', 'mat4x4f')};
        results[5u * id.x + 1u] = astirBreathe(waves[id.x + ${count}u], now, vec2f(0.2, 0.9));
        results[5u * id.x + 2u] = astirDrift(waves[id.x + ${2 * count}u], now, 1.0);
        results[5u * id.x + 3u] = way.x;
        results[5u * id.x + 4u] = way.y;
      }`,
  });
  const [complaint] = (await module.getCompilationInfo()).messages;
  if (complaint) throw Error(complaint.message);
  const { STORAGE, UNIFORM, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const bufferOf = (data: Uint32Array | Float32Array, usage: number) => {
    const buffer = device.createBuffer({ size: data.byteLength, usage: usage | COPY_DST });
    device.queue.writeBuffer(buffer, 0, data);
    return buffer;
  };
  const blank = new Float32Array(5 * count);
  const buffers = [
    bufferOf(new Uint32Array(waves.flat()), STORAGE),
    bufferOf(new Float32Array(now), UNIFORM),
    bufferOf(blank, STORAGE | COPY_SRC),
  ];
  const readable = bufferOf(blank, MAP_READ);
  const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module } });
  const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
  const commands = device.createCommandEncoder();
  const pass = commands.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(count);
  pass.end();
  commands.copyBufferToBuffer(buffers[2], 0, readable, 0, blank.byteLength);
  device.queue.submit([commands.finish()]);
  await readable.mapAsync(GPUMapMode.READ);
  return [...new Float32Array(readable.getMappedRange())];
}
