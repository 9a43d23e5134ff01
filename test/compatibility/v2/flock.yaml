version: 1
seed: 13
actors:
  birds:
    count: 12
    place: { sphere: { at: [-3, 0, 0], radius: 1 } }
    flock:
      sight: { radius: 1, degrees: 270 }
      speed: [2, 4]
      acceleration: 12
      bounds: { box: [[-5, -5, -5], [5, 5, 5]], edge: turn }
      obstacles:
        - cylinder: { at: [0, 0, 0], radius: 1, height: 20 }
