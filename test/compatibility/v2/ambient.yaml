version: 1
seed: 12
actors:
  lamps:
    count: 3
    place: { row: [[160, 0], [800, 0]] }
    ambient:
      sway: { degrees: 6, period: [6.2, 10.1] }
      breathe: { range: [0.7, 1], period: [3, 5] }
      drift: { distance: 10 }
      rarely: { flicker: { seconds: [3, 8] } }
