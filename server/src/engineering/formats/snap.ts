import { distance, type Vec3 } from "#protocol/vector";

/** Numbers the places it is shown, giving one number to points within `tolerance` of a place already known. */
export class Places {
  readonly points: Vec3[] = [];
  readonly #latestInCell = new Map<number, number>();
  readonly #earlier: number[] = [];
  readonly #tolerance: number;

  constructor(tolerance: number) {
    this.#tolerance = tolerance;
  }

  numberOf(point: Vec3): number {
    const [x, y, z] = point;
    const reach = this.#tolerance;
    for (let i = this.#cell(x - reach); i <= this.#cell(x + reach); i++) {
      for (let j = this.#cell(y - reach); j <= this.#cell(y + reach); j++) {
        for (let k = this.#cell(z - reach); k <= this.#cell(z + reach); k++) {
          for (let place = this.#latestInCell.get(keyOf(i, j, k)) ?? -1; place >= 0; place = this.#earlier[place]) {
            if (distance(this.points[place], point) <= reach) return place;
          }
        }
      }
    }
    const key = keyOf(this.#cell(x), this.#cell(y), this.#cell(z));
    this.#earlier.push(this.#latestInCell.get(key) ?? -1);
    this.#latestInCell.set(key, this.points.length);
    return this.points.push(point) - 1;
  }

  /** Cells are wide and centred on round numbers, so that most searches look in only one. */
  #cell(value: number): number {
    return Math.round(Math.max(-1e15, Math.min(1e15, value / (10 * this.#tolerance || 1e-9))));
  }
}

const keyOf = (i: number, j: number, k: number): number =>
  (Math.imul(i, 0x9e3779b1) + Math.imul(j, 0x85ebca6b) + Math.imul(k, 0xc2b2ae35)) >> 2;
