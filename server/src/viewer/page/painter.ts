import { AMBIENT, INK, LIGHT } from "../../engineering/picture/style.ts";
import { RUNS, type Run, type SceneHead, VERTEX } from "../contract.ts";
import type { Orbit } from "./orbit.ts";

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec3 place;
layout(location = 1) in vec4 normal;
layout(location = 2) in vec4 colour;
uniform mat3 turn;
uniform vec4 frame;
out vec4 facing;
out vec4 paint;
void main() {
  vec3 seen = place * turn;
  gl_Position = vec4(seen.xy * frame.xy + frame.zw, -0.99 * seen.z, 1);
  facing = vec4(normal.xyz * turn, normal.w);
  paint = colour;
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
in vec4 facing;
in vec4 paint;
uniform int run;
uniform float density;
out vec4 pixel;
void main() {
  float light = ${AMBIENT} + dot(vec3(${LIGHT}), gl_FrontFacing ? facing.xyz : -facing.xyz);
  if (abs(facing.w) > 0.5) light = mod((gl_FragCoord.x - facing.w * gl_FragCoord.y) / density, 8.0) < 1.0 ? 0.4 : 1.0;
  pixel = vec4(light * paint.rgb, 1) * paint.a;
  if (run == ${RUNS.indexOf("edges")}) pixel = vec4(vec3(${INK}) / 255.0, 1);
  if (run == ${RUNS.indexOf("curves")}) pixel = vec4(mix(paint.rgb, vec3(1), 0.25), 1);
}`;

function programOf(gl: WebGL2RenderingContext): WebGLProgram {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX_SHADER] as const,
    [gl.FRAGMENT_SHADER, FRAGMENT_SHADER] as const,
  ]) {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error("WebGL does not work here.");
  gl.useProgram(program);
  return program;
}

/** Hands a scene to the graphics card, and gives the function that draws it. */
export function painterOf(gl: WebGL2RenderingContext, head: SceneHead, bytes: Uint8Array): (orbit: Orbit) => void {
  const program = programOf(gl);
  const canvas = gl.canvas as HTMLCanvasElement;
  const uniform = (name: string) => gl.getUniformLocation(program, name);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, bytes.subarray(0, head.vertices * VERTEX.bytes), gl.STATIC_DRAW);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, bytes.subarray(head.vertices * VERTEX.bytes), gl.STATIC_DRAW);
  gl.vertexAttribPointer(0, 3, gl.FLOAT, false, VERTEX.bytes, 0);
  gl.vertexAttribPointer(1, 4, gl.BYTE, true, VERTEX.bytes, VERTEX.normal);
  gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, VERTEX.bytes, VERTEX.colour);
  for (const attribute of [0, 1, 2]) gl.enableVertexAttribArray(attribute);
  for (const feature of [gl.DEPTH_TEST, gl.BLEND, gl.POLYGON_OFFSET_FILL]) gl.enable(feature);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.polygonOffset(1, 2);

  const draw = (run: Run, mode: number): void => {
    const index = RUNS.indexOf(run);
    const before = RUNS.slice(0, index).reduce((sum, each) => sum + head.runs[each], 0);
    gl.uniform1i(uniform("run"), index);
    gl.drawElements(mode, head.runs[run], gl.UNSIGNED_INT, 4 * before);
  };
  return ({ axes, radius, pan }) => {
    const { clientWidth: width, clientHeight: height } = canvas;
    // WebGL's lines are one device pixel wide, and show less through thin boards on a finer grid.
    const density = Math.max(1.5, devicePixelRatio);
    const [across, down] = [Math.round(density * width), Math.round(density * height)];
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
    gl.viewport(0, 0, across, down);
    gl.uniformMatrix3fv(uniform("turn"), false, [...axes.right, ...axes.up, ...axes.toward]);
    gl.uniform4f(
      uniform("frame"),
      (2 * radius) / width,
      (2 * radius) / height,
      (2 * pan[0]) / width,
      (-2 * pan[1]) / height,
    );
    gl.uniform1f(uniform("density"), density);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    draw("opaque", gl.TRIANGLES);
    draw("edges", gl.LINES);
    draw("curves", gl.LINES);
    gl.depthMask(false);
    draw("clear", gl.TRIANGLES);
  };
}
