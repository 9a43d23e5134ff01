# The same lamps twice. On the left they share one beat, which `astir check` calls mechanical.
version: 1
seed: 1
stage: { width: 960, height: 540 }
actors:
  room:
    image: { src: assets/room.svg, scale: 0.5 }
  lockstep:
    count: 5
    place: { row: [[70, 12], [410, 12]] }
    look: { size: 135 }
    ambient:
      sway: { degrees: 8, period: 5, wander: 0, phase: 0 }
      breathe: { range: [0.6, 1], period: 2.5, wander: 0, phase: 0 }
  free:
    count: 5
    place: { row: [[550, 12], [890, 12]] }
    look: { size: 135 }
    ambient:
      sway: { degrees: 8, period: [4, 6.5] }
      breathe: { range: [0.6, 1], period: [2.2, 3.6] }
