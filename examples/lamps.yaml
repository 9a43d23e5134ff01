# Lamps that never line up, with all five layers: sway, breath, drift, rare events and parallax.
version: 1
seed: 1
stage: { width: 960, height: 540, background: ['#0e1024', '#231a35', '#4a2738'] }
actors:
  far:
    count: 12
    place: { row: [[45, 0], [915, 0]] }
    look: { color: '#c9785a', size: 95 }
    ambient:
      sway: { degrees: 4, period: [4.4, 7.2] }
      breathe: { range: [0.4, 0.65] }
      parallax: { depth: 0.8 }
  embers:
    count: 36
    place: { box: [[20, 500], [940, 560]] }
    look: { color: '#ff9a52', size: 9 }
    ambient:
      drift: { distance: [26, 6], period: [4, 8], travel: [30, -260], lasts: [8, 15] }
  lamps:
    count: 5
    place: { row: [[130, 0], [830, 0]] }
    look: { size: 250 }
    ambient:
      sway: { degrees: 5, period: [6.2, 10.1] }
      breathe: { range: [0.75, 1], period: [3, 5] }
      rarely: { flicker: { seconds: [15, 40] } }
      parallax: { depth: -0.3 }
