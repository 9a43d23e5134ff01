version: 1
seed: 11
actors:
  cats:
    count: 2
    sprite: { src: sheet.png, grid: { size: [1, 1], columns: 8, clips: { swish: [0, 3], yawn: [2, 7], stretch: [1, 5], blink: 0 } }, fps: 5 }
    idle:
      clips: { yawn: { claims: [eyes] } }
      loop: swish
      interval: [2, 4]
      breaks:
        - { play: yawn, every: { turns: [2, 5] }, next: { stretch: 0.35 } }
      layers:
        eyes: { preset: blink }
      stages:
        bored: { after: 15, interval: [4, 6] }
