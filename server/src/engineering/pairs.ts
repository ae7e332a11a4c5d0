import { type Box, boxAround, boxesMeet, boxSize } from "#protocol/vector";

/** Each pair of boxes that come within `reach` of each other, found by a sweep along their longest spread. */
export function* nearPairs<T extends Box>(boxes: T[], reach: number): Generator<[T, T]> {
  const spread = boxSize(boxAround(boxes));
  const axis = spread.indexOf(Math.max(...spread));
  const sorted = boxes.toSorted((a, b) => a.min[axis] - b.min[axis]);
  for (const [index, box] of sorted.entries()) {
    for (let next = index + 1; next < sorted.length && sorted[next].min[axis] <= box.max[axis] + reach; next++) {
      if (boxesMeet(box, sorted[next], reach)) yield [box, sorted[next]];
    }
  }
}
