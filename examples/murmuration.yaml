# Starlings fold round a tower at dusk, and open up wherever the hawk or the pointer goes.
version: 1
seed: 4
stage:
  width: 960
  height: 540
  background: ['#565296', '#a86c9c', '#ee9088', '#ffc88e']
camera: { from: [0, 6, 60], at: [0, 19, 0] }
actors:
  starlings:
    count: 9000
    look: { size: 0.36 }
    flock:
      preset: starlings
      bounds: { box: [[-32, 2, -12], [32, 32, 12]] }
      evade: { target: hawk, radius: 4 }
      flee: { target: pointer, radius: 8 }
      obstacles: &tower
        - { sphere: { at: [9, -58, -4], radius: 60 }, color: '#3d2c52' }
        - { sphere: { at: [-44, -77, -40], radius: 80 }, color: '#7a5280' }
        - { sphere: { at: [56, -75, -50], radius: 80 }, color: '#7a5280' }
        - { box: [[7, 0, -2], [11, 11, 2]], color: '#4a3550' }
        - { box: [[6.5, 11, -2.5], [11.5, 12.4, 2.5]], color: '#4a3550' }
        - { box: [[6.5, 12.4, -2.5], [7.5, 13.4, 2.5]], color: '#4a3550' }
        - { box: [[8.5, 12.4, -2.5], [9.5, 13.4, 2.5]], color: '#4a3550' }
        - { box: [[10.5, 12.4, -2.5], [11.5, 13.4, 2.5]], color: '#4a3550' }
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
