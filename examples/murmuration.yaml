# Starlings fold round a tower at dusk, and open up wherever the hawk goes.
version: 1
seed: 4
stage: { width: 960, height: 540, background: '#e9a27c' }
camera: { from: [0, 9, 62], at: [0, 15, 0] }
actors:
  starlings:
    count: 9000
    flock:
      preset: starlings
      bounds: { box: [[-32, 2, -16], [32, 32, 16]] }
      evade: { target: hawk, radius: 4 }
      obstacles: &tower
        - cylinder: { at: [9, 9, 0], radius: 1.6, height: 18 }
          color: '#4a3550'
  hawk:
    place: { at: [-26, 24, 0] }
    look: { size: 1.4, color: '#4a2418' }
    flock:
      speed: [5.5, 8]
      acceleration: 8
      beat: 1.6
      bounds: { box: [[-32, 2, -16], [32, 32, 16]], margin: 6 }
      pursue: { target: starlings, catch: 0.3, rest: 4 }
      obstacles: *tower
