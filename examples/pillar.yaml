# A migrating flock parts round a pillar and closes up behind it.
version: 1
seed: 1
camera: { from: [-10, 26, 15], at: [-2, 0, -4] }
actors:
  birds:
    count: 900
    look: { size: 0.32 }
    place: { sphere: { at: [-14, 0, 0], radius: 3.4 } }
    flock:
      sight: { radius: 1, degrees: 270 }
      speed: [2, 4]
      acceleration: 12
      heading: [1, 0, 0]
      path: # a circuit that runs straight at the pillar
        points: [[-14, 0, 0], [9, 0, 0], [13, 0, -6], [7, 0, -11], [-13, 0, -11], [-18, 0, -5]]
        loop: true
        radius: 5
      obstacles:
        - cylinder: { at: [0, 0, 0], radius: 2, height: 11 }
          color: '#f3dfc6'
