# A kaleidoscope of Life that starts afresh whenever it settles. Move the pointer to stir it.
version: 1
seed: 3
stage: { width: 960, height: 540, background: ['#070818', '#141033'] }
actors:
  field:
    life:
      soup: { density: 0.3, symmetry: quad }
      cellSize: 4
      generationsPerSecond: 14
      colors: ['#fff4cf', '#ffb45e', '#ff6f7d', '#4fd8c8']
      age: 20
      trail: 40
      trailColors: ['#e0489cd0', '#7a3ad0a0', '#2c3aa880', '#1b2a7060']
      brush: 3
