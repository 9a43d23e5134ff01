version: 1
seed: 14
stage: { width: 96, height: 64 }
actors:
  field:
    life: { soup: { density: 0.35 }, cellSize: 2, generationsPerSecond: 10 }
