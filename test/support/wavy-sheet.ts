/** An STL of a wavy sheet, with two triangles to each of its `side` by `side` squares. */
export function wavySheet(
  side: number,
  height = (x: number, y: number) => 8 * Math.sin(x / 9) * Math.cos(y / 7),
): Buffer {
  const bytes = Buffer.alloc(84 + 100 * side * side);
  bytes.writeUInt32LE(2 * side * side, 80);
  const corners = [0, 1, 3, 0, 3, 2];
  for (let square = 0; square < side * side; square++) {
    corners.forEach((corner, i) => {
      const x = (100 * ((square % side) + (corner & 1))) / side;
      const y = (100 * (Math.floor(square / side) + (corner >> 1))) / side;
      const start = 84 + 100 * square + 50 * Math.floor(i / 3) + 12 + 12 * (i % 3);
      for (const [axis, value] of [x, y, height(x, y)].entries()) bytes.writeFloatLE(value, start + 4 * axis);
    });
  }
  return bytes;
}
