import { BLOCK_LEVEL, BLOCK_SIDE, facing, rowWord } from '../kernel/block.js';
import { BLOCK_WORDS, MISSING, TILE_X, TILE_Y } from '../kernel/layout.js';
import { spanOf, type Grid, type Span } from '../rule.js';
import type { TilePool } from './tile-pool.js';

/** A bit for each of a tile's 32 lines that lies within the span. */
function linesWithin(span: Span | undefined, tile: number): number {
  if (!span) return -1;
  const below = (line: number): number => (line <= 0 ? 0 : line >= 32 ? -1 : ~(-1 << line));
  return below(span.last + 1 - tile * BLOCK_SIDE) & ~below(span.first - tile * BLOCK_SIDE);
}

function touches(span: Span | undefined, tile: number): boolean {
  return !!span && (tile <= span.first >> BLOCK_LEVEL || tile >= span.last >> BLOCK_LEVEL);
}

/** The neighbours that the live cells of a tile face. */
export function facesOf(pool: TilePool, tile: number): number {
  const { words } = pool.kernel;
  const block = pool.blockOf(tile);
  let all = 0;
  for (let word = 0; word < BLOCK_WORDS; word++) all |= words[block + word];
  return facing(all, words[block], words[block + BLOCK_WORDS - 1]);
}

/**
 * Makes tiles behave as a bounded grid. Before a generation, a torus copies each edge to just
 * outside the opposite one; after it, everything outside is wiped. Tiles on an edge never sleep.
 */
export class TileEdges {
  readonly #pool: TilePool;
  readonly #wraps: boolean;
  readonly #columns: Span | undefined;
  readonly #rows: Span | undefined;
  readonly #rim = new Set<number>();

  constructor(pool: TilePool, grid: Grid) {
    this.#pool = pool;
    this.#wraps = grid.wraps;
    this.#columns = spanOf(grid.width);
    this.#rows = spanOf(grid.height);
    pool.onAdd = (tile): void => {
      const onSide = touches(this.#columns, pool.field(tile, TILE_X));
      if (onSide || touches(this.#rows, pool.field(tile, TILE_Y))) this.#rim.add(tile);
    };
  }

  forget(tile: number): void {
    this.#rim.delete(tile);
  }

  before(): void {
    if (!this.#wraps) return;
    const [columns, rows, pool] = [this.#columns, this.#rows, this.#pool];
    // Rows go second, so that they carry the copied columns to the corners.
    if (columns) {
      for (const tile of this.#rim) {
        this.#copyColumn(tile, columns.first, columns.last + 1);
        this.#copyColumn(tile, columns.last, columns.first - 1);
      }
    }
    if (rows) {
      for (const tile of this.#rim) {
        this.#copyRow(tile, rows.first, rows.last + 1);
        this.#copyRow(tile, rows.last, rows.first - 1);
      }
    }
    for (const tile of this.#rim) {
      if (pool.field(tile, MISSING)) pool.surround(tile, facesOf(pool, tile));
    }
  }

  after(): void {
    const pool = this.#pool;
    const { words } = pool.kernel;
    for (const tile of this.#rim) {
      pool.wake(tile);
      const columns = linesWithin(this.#columns, pool.field(tile, TILE_X));
      const rows = linesWithin(this.#rows, pool.field(tile, TILE_Y));
      if ((columns & rows) === -1) continue;
      const block = pool.blockOf(tile);
      for (let plane = block; plane < block + pool.blockWords; plane += BLOCK_WORDS) {
        for (let y = 0; y < BLOCK_SIDE; y++)
          words[plane + rowWord(y)] &= columns & -((rows >>> y) & 1);
      }
    }
  }

  #copyColumn(tile: number, from: number, to: number): void {
    const pool = this.#pool;
    if (pool.field(tile, TILE_X) !== from >> BLOCK_LEVEL) return;
    const source = pool.blockOf(tile);
    let { words } = pool.kernel;
    let all = 0;
    for (let word = 0; word < BLOCK_WORDS; word++) all |= words[source + word];
    if (!((all >>> from) & 1)) return;
    const target = pool.blockOf(pool.ensure(to >> BLOCK_LEVEL, pool.field(tile, TILE_Y)));
    ({ words } = pool.kernel);
    for (let word = 0; word < BLOCK_WORDS; word++) {
      words[target + word] |= ((words[source + word] >>> from) & 1) << to;
    }
  }

  #copyRow(tile: number, from: number, to: number): void {
    const pool = this.#pool;
    if (pool.field(tile, TILE_Y) !== from >> BLOCK_LEVEL) return;
    const row = pool.kernel.words[pool.blockOf(tile) + rowWord(from & 31)];
    if (!row) return;
    const target = pool.blockOf(pool.ensure(pool.field(tile, TILE_X), to >> BLOCK_LEVEL));
    pool.kernel.words[target + rowWord(to & 31)] = row;
  }
}
