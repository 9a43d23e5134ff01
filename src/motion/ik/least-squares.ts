/**
 * Finds the smallest changes to some freedoms that cancel an error, by damped least squares. The
 * caller fills in the public arrays, which are reused from one solve to the next.
 */
export class LeastSquares {
  readonly rows: number;
  /** For each freedom, its effect on each row. */
  readonly columns: Float64Array;
  /** For each freedom: how readily it moves, the change that it would like, and its stop if any. */
  readonly mobility: Float64Array;
  readonly pull: Float64Array;
  readonly blocked: Int8Array;
  readonly error: Float64Array;
  /** The answer: a change for each freedom. */
  readonly change: Float64Array;
  readonly #matrix: Float64Array;
  readonly #force: Float64Array;
  readonly #held: Uint8Array;

  constructor(rows: number, freedoms: number) {
    this.rows = rows;
    this.columns = new Float64Array(rows * freedoms);
    this.mobility = new Float64Array(freedoms);
    this.pull = new Float64Array(freedoms);
    this.blocked = new Int8Array(freedoms);
    this.error = new Float64Array(rows);
    this.change = new Float64Array(freedoms);
    this.#matrix = new Float64Array(rows * rows);
    this.#force = new Float64Array(rows);
    this.#held = new Uint8Array(freedoms);
  }

  /** A freedom that would press on its stop is held still, and the others make up for it. */
  solve(damping: number): void {
    const { columns, mobility, pull, blocked, change, rows } = this;
    const [held, force] = [this.#held, this.#force];
    for (let freedom = 0; freedom < held.length; freedom++)
      held[freedom] = blocked[freedom] === 2 ? 1 : 0;
    for (let again = true; again;) {
      this.#gather(damping);
      this.#eliminate();
      again = false;
      for (let freedom = 0; freedom < held.length; freedom++) {
        let sum = 0;
        for (let row = 0; row < rows; row++) sum += columns[freedom * rows + row] * force[row];
        change[freedom] = held[freedom] ? 0 : pull[freedom] + mobility[freedom] * sum;
        if (change[freedom] * blocked[freedom] <= 0) continue;
        held[freedom] = 1;
        again = true;
      }
    }
  }

  /** Builds the lower triangle of J·W·Jᵀ + damping, and the error that the pulls would leave. */
  #gather(damping: number): void {
    const { columns, mobility, pull, error, rows } = this;
    const matrix = this.#matrix;
    const force = this.#force;
    const held = this.#held;
    for (let row = 0; row < rows; row++) {
      let left = error[row];
      for (let freedom = 0; freedom < held.length; freedom++) {
        if (!held[freedom]) left -= columns[freedom * rows + row] * pull[freedom];
      }
      force[row] = left;
      for (let other = 0; other <= row; other++) {
        let sum = other === row ? damping : 0;
        for (let freedom = 0, at = 0; freedom < held.length; freedom++, at += rows) {
          if (!held[freedom]) sum += columns[at + row] * columns[at + other] * mobility[freedom];
        }
        matrix[row * rows + other] = sum;
      }
    }
  }

  /** Solves in place, by Cholesky's method. */
  #eliminate(): void {
    const { rows } = this;
    const matrix = this.#matrix;
    const force = this.#force;
    for (let row = 0; row < rows; row++) {
      const at = row * rows;
      for (let other = 0; other <= row; other++) {
        let sum = matrix[at + other];
        for (let inner = 0; inner < other; inner++)
          sum -= matrix[at + inner] * matrix[other * rows + inner];
        matrix[at + other] =
          other < row ? sum / matrix[other * rows + other] : Math.sqrt(Math.max(sum, 1e-30));
      }
      for (let other = 0; other < row; other++) force[row] -= matrix[at + other] * force[other];
      force[row] /= matrix[at + row];
    }
    for (let row = rows - 1; row >= 0; row--) {
      for (let other = row + 1; other < rows; other++)
        force[row] -= matrix[other * rows + row] * force[other];
      force[row] /= matrix[row * rows + row];
    }
  }
}
