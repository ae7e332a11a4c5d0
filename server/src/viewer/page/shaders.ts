import { AMBIENT, INK, LIGHT } from "../../engineering/picture/style.ts";

/** `frame` is pixels to the unit, the pan in pixels, and device pixels to the pixel. */
const COMMON = `#version 300 es
precision highp float;
uniform mat3 turn;
uniform vec4 frame;
uniform vec2 halfSize;
vec4 project(vec3 place, vec3 aside) {
  vec3 seen = place * turn + aside / frame.x;
  return vec4((seen.xy * frame.x + frame.yz) / halfSize, -0.9 * seen.z, 1);
}`;

export const FACE_SHADERS = [
  `${COMMON}
layout(location = 0) in vec3 place;
layout(location = 1) in vec4 normal;
layout(location = 2) in vec4 colour;
out vec4 facing;
out vec4 paint;
void main() {
  gl_Position = project(place, vec3(0));
  facing = vec4(normal.xyz * turn, normal.w);
  paint = colour;
}`,
  `${COMMON}
in vec4 facing;
in vec4 paint;
out vec4 pixel;
void main() {
  float light = ${AMBIENT} + dot(vec3(${LIGHT}), gl_FrontFacing ? facing.xyz : -facing.xyz);
  if (abs(facing.w) > 0.5) light = mod((gl_FragCoord.x - facing.w * gl_FragCoord.y) / frame.w, 8.0) < 1.0 ? 0.4 : 1.0;
  pixel = vec4(light * paint.rgb, 1) * paint.a;
}`,
];

/**
 * Each segment is a ribbon, because WebGL's own lines have no dependable width. An edge's ribbon lies on its face, so
 * that a stud's cannot reach through the board in front of it. A curve's faces the eye.
 */
export const LINE_SHADERS = [
  `${COMMON}
layout(location = 0) in vec3 start;
layout(location = 1) in vec4 normal;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec3 end;
uniform bool curve;
out vec3 paint;
void main() {
  vec3 run = normalize((end - start) * turn);
  vec2 across = normalize(vec2(-run.y, run.x) + 1e-12);
  vec3 inward = cross(normal.xyz * turn, run);
  float side = float(gl_VertexID % 2);
  vec3 aside = curve ? vec3((2.0 * side - 1.0) * across, 0) : side * inward * 0.6 / max(abs(dot(inward.xy, across)), 0.5);
  gl_Position = project(gl_VertexID < 2 ? start : end, aside + vec3(0, 0, 0.06));
  paint = curve ? mix(colour.rgb, vec3(1), 0.25) : vec3(${INK}) / 255.0;
}`,
  `${COMMON}
in vec3 paint;
out vec4 pixel;
void main() {
  pixel = vec4(paint, 1);
}`,
];
