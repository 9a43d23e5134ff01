/** Below this, two edges count as parallel. */
const PARALLEL = 1e-9;

/**
 * The velocities that an agent may take, as half-planes: normal · velocity ≥ offset. Finds the one
 * nearest to a preferred velocity by adding the planes one at a time.
 */
export class HalfPlanes {
  count = 0;
  /** The answer of the last `solve`. */
  readonly velocity: Float64Array = new Float64Array(2);
  /** Normal x, normal y and offset for each plane. */
  #planes = new Float64Array(3 * 32);

  add(normalX: number, normalY: number, offset: number): void {
    const at = 3 * this.count++;
    if (at === this.#planes.length) {
      const larger = new Float64Array(2 * at);
      larger.set(this.#planes);
      this.#planes = larger;
    }
    this.#planes[at] = normalX;
    this.#planes[at + 1] = normalY;
    this.#planes[at + 2] = offset;
  }

  /** If no velocity suits every plane, those that forbid standing still only bend the preferred velocity. */
  solve(wishX: number, wishY: number, speed: number): void {
    if (this.#satisfy(wishX, wishY, speed)) return;
    const planes = this.#planes;
    let x = wishX;
    let y = wishY;
    for (let at = 0; at < 3 * this.count; at += 3) {
      if (planes[at + 2] <= 0) continue;
      x += planes[at] * planes[at + 2];
      y += planes[at + 1] * planes[at + 2];
      planes[at + 2] = 0;
    }
    const scale = Math.min(1, speed / Math.sqrt(x * x + y * y)) || 0;
    if (!this.#satisfy(x * scale, y * scale, speed)) this.velocity.fill(0);
  }

  #satisfy(wishX: number, wishY: number, speed: number): boolean {
    const planes = this.#planes;
    let x = wishX;
    let y = wishY;
    for (let at = 0; at < 3 * this.count; at += 3) {
      const normalX = planes[at];
      const normalY = planes[at + 1];
      const offset = planes[at + 2];
      if (normalX * x + normalY * y >= offset) continue;
      if (offset > speed) return false;
      // The answer now lies on this plane's edge: offset × normal + along × (−normalY, normalX).
      let most = Math.sqrt(Math.max(0, speed * speed - offset * offset));
      let least = -most;
      for (let other = 0; other < at; other += 3) {
        const slope = planes[other + 1] * normalX - planes[other] * normalY;
        const facing = planes[other] * normalX + planes[other + 1] * normalY;
        const need = planes[other + 2] - offset * facing;
        if (slope > PARALLEL) least = Math.max(least, need / slope);
        else if (slope < -PARALLEL) most = Math.min(most, need / slope);
        else if (need > PARALLEL) return false;
      }
      if (least > most) return false;
      const along = Math.min(most, Math.max(least, wishY * normalX - wishX * normalY));
      x = offset * normalX - along * normalY;
      y = offset * normalY + along * normalX;
    }
    this.velocity[0] = x;
    this.velocity[1] = y;
    return true;
  }
}
