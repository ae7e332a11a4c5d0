import { RUNS, type SceneHead, VERTEX } from "../contract.ts";
import type { Orbit } from "./orbit.ts";
import { FACE_SHADERS, LINE_SHADERS } from "./shaders.ts";

type Gl = WebGL2RenderingContext;

function programOf(gl: Gl, sources: string[]): WebGLProgram {
  const program = gl.createProgram();
  for (const [index, type] of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].entries()) {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, sources[index]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error("WebGL does not work here.");
  return program;
}

function upload(gl: Gl, target: number, data: ArrayBufferView): void {
  gl.bindBuffer(target, gl.createBuffer());
  gl.bufferData(target, data, gl.STATIC_DRAW);
}

/** Sets up to draw triangles by their vertex numbers, or else ribbons from vertices that stand in pairs. */
function arraysOf(gl: Gl, vertices: Uint8Array, triangles?: Uint32Array): WebGLVertexArrayObject {
  const arrays = gl.createVertexArray();
  gl.bindVertexArray(arrays);
  upload(gl, gl.ARRAY_BUFFER, vertices);
  if (triangles) upload(gl, gl.ELEMENT_ARRAY_BUFFER, triangles);
  const stride = (triangles ? 1 : 2) * VERTEX.bytes;
  gl.vertexAttribPointer(0, 3, gl.FLOAT, false, stride, 0);
  gl.vertexAttribPointer(1, 4, gl.BYTE, true, stride, VERTEX.normal);
  gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, stride, VERTEX.colour);
  gl.vertexAttribPointer(3, 3, gl.FLOAT, false, stride, stride - VERTEX.bytes);
  for (const attribute of [0, 1, 2, 3]) {
    gl.enableVertexAttribArray(attribute);
    gl.vertexAttribDivisor(attribute, triangles ? 0 : 1);
  }
  return arrays;
}

function inOrder(vertices: Uint8Array, numbers: Uint32Array): Uint8Array {
  const { bytes } = VERTEX;
  const copies = new Uint8Array(numbers.length * bytes);
  for (const [index, number] of numbers.entries())
    copies.set(vertices.subarray(number * bytes, (number + 1) * bytes), index * bytes);
  return copies;
}

/** Hands a scene to the graphics card, and gives the function that draws it. */
export function painterOf(gl: Gl, head: SceneHead, bytes: Uint8Array): (orbit: Orbit) => void {
  const canvas = gl.canvas as HTMLCanvasElement;
  const [faces, ribbons] = [programOf(gl, FACE_SHADERS), programOf(gl, LINE_SHADERS)];
  const vertices = bytes.subarray(0, head.vertices * VERTEX.bytes);
  let offset = vertices.length;
  const layers = RUNS.filter((run) => head.runs[run]).map((run) => {
    const numbers = new Uint32Array(bytes.buffer, offset, head.runs[run]);
    offset += numbers.byteLength;
    const lines = run === "edges" || run === "curves";
    return { run, lines, arrays: lines ? arraysOf(gl, inOrder(vertices, numbers)) : arraysOf(gl, vertices, numbers) };
  });
  for (const feature of [gl.DEPTH_TEST, gl.BLEND, gl.POLYGON_OFFSET_FILL]) gl.enable(feature);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);

  return ({ axes, radius, pan }) => {
    const { clientWidth: width, clientHeight: height } = canvas;
    // Smoothed by drawing finer, because with multisampling edges show through thin boards.
    const density = Math.max(2, devicePixelRatio);
    const [across, down] = [Math.round(density * width), Math.round(density * height)];
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
    gl.viewport(0, 0, across, down);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    for (const { run, lines, arrays } of layers) {
      const program = lines ? ribbons : faces;
      const uniform = (name: string) => gl.getUniformLocation(program, name);
      gl.useProgram(program);
      gl.bindVertexArray(arrays);
      gl.uniformMatrix3fv(uniform("turn"), false, [...axes.right, ...axes.up, ...axes.toward]);
      gl.uniform4f(uniform("frame"), radius, pan[0], -pan[1], density);
      gl.uniform2f(uniform("halfSize"), width / 2, height / 2);
      gl.uniform1i(uniform("curve"), Number(run === "curves"));
      gl.depthMask(run !== "clear");
      // Faces step back a hair, so that the ribbons on them show.
      gl.polygonOffset(lines ? 0 : 0.02 * density, lines ? 0 : 32);
      if (lines) gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, head.runs[run] / 2);
      else gl.drawElements(gl.TRIANGLES, head.runs[run], gl.UNSIGNED_INT, 0);
    }
  };
}
