# Lanterns, a cat and a murmuration at dusk. Nothing here ever lines up or repeats.
version: 1
seed: 1
stage: { width: 960, height: 540 }
actors:
  distance:
    image: { src: assets/dusk-distance.svg, scale: 0.5 }
  starlings:
    count: 4000
    look: { color: '#2a1c3dd9', size: 3 }
    flock:
      preset: starlings
      bounds: { box: [[20, 145], [940, 355]] }
      flee: pointer
  terrace:
    image: { src: assets/dusk-terrace.svg, scale: 0.5 }
  lamps:
    count: 5
    place: { row: [[170, 8], [790, 8]] }
    look: { size: 150 }
    ambient:
      sway: { degrees: 5, period: [6.2, 10.1] }
      breathe: { range: [0.78, 1], period: [3, 5] }
      rarely: { flicker: { seconds: [20, 60] } }
  cat:
    place: { at: [700, 480] }
    sprite: { src: assets/cat.json, scale: 0.58 }
    idle:
      clips:
        yawn: { claims: [eyes, ears] }
        stretch: { claims: [eyes, ears] }
        startle: { claims: [eyes, ears] }
      rest: rest
      loop: swish
      interval: [2, 4]
      breaks:
        - play: yawn
          every: { turns: [2, 5] }
          next: { stretch: 0.35 }
      layers:
        eyes: { preset: blink }
        ears:
          breaks:
            - play: twitch
              every: { seconds: [5, 14] }
  fireflies:
    count: 22
    place: { box: [[20, 405], [940, 505]] }
    look: { shape: glow, color: '#ffe08a', size: 9 }
    ambient:
      drift: { distance: [34, 16] }
      breathe: { range: [0.05, 1], period: [3, 7] }
