import { type Box, type Vec3, X, Y, Z } from "#protocol/vector";

/** The box round arrays of x, y, z, measured along any three directions. */
export function boundsOf(arrays: Float64Array[], directions: Vec3[] = [X, Y, Z]): Box {
  const ranges = directions.map(([x, y, z]) => {
    let low = Infinity;
    let high = -Infinity;
    for (const p of arrays) {
      for (let i = 0; i < p.length; i += 3) {
        const reach = x * p[i] + y * p[i + 1] + z * p[i + 2];
        if (reach < low) low = reach;
        if (reach > high) high = reach;
      }
    }
    return [low, high];
  });
  return { min: ranges.map(([low]) => low) as Vec3, max: ranges.map(([, high]) => high) as Vec3 };
}
