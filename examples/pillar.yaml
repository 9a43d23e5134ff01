# A flock parts round a pillar and closes up behind it. Some birds stop to sit on top.
version: 1
seed: 1
stage:
  width: 960
  height: 540
  background: ['#6f9bd1', '#b9cfe4', '#f7e4c6']
camera: { from: [-9, 9, 24], at: [-2, 0.5, -3] }
actors:
  birds:
    count: 900
    look: { size: 0.4 }
    flock:
      preset: starlings
      sight: { radius: 1, degrees: 270 }
      speed: [2.5, 4.5]
      acceleration: 12
      separation: 1
      swirl: 0.4
      roam: 0
      heading: [1, 0, 0]
      bounds: { box: [[-26, -4, -14], [16, 6, 8]], margin: 2 }
      path: # a circuit that runs straight at the pillar
        points: [[-14, 0, 0], [9, 0, 0], [13, 0, -6], [7, 0, -11], [-13, 0, -11], [-18, 0, -5]]
        loop: true
        radius: 5
      flee: pointer
      perches: [{ box: [[-2.1, 4.6, -2.1], [2.1, 5.2, 2.1]] }]
      rest: { seconds: [6, 20], after: [20, 200], spacing: 0.7 }
      obstacles:
        - { cylinder: { at: [0, 0, 0], radius: 1.7, height: 9.2 }, color: '#f3dfc6' }
        - { cylinder: { at: [0, 4.3, 0], radius: 2, height: 0.6 }, color: '#e8d0b0' }
        - { box: [[-2.3, 4.6, -2.3], [2.3, 5.2, 2.3]], color: '#f3dfc6' }
        - { cylinder: { at: [0, -4.3, 0], radius: 2.1, height: 0.6 }, color: '#e8d0b0' }
        - { box: [[-2.6, -5.2, -2.6], [2.6, -4.6, 2.6]], color: '#e8d0b0' }
        - { box: [[-3.6, -5.8, -3.6], [3.6, -5.2, 3.6]], color: '#d9bf9c' }
        - { box: [[6.5, -5.8, 2], [8.6, -4.9, 3.6]], color: '#e8d0b0' }
        - { cylinder: { at: [-13, -5, -6], radius: 1.2, height: 2 }, color: '#e8d0b0' }
        - { cylinder: { at: [0, -6.8, 0], radius: 70, height: 2 }, color: '#93bd72' }
        - { sphere: { at: [-30, -62, -62], radius: 62 }, color: '#7fae86' }
        - { sphere: { at: [42, -72, -56], radius: 70 }, color: '#86b478' }
