# A school parts round rocks, a pike and the pointer. Small fry keep to themselves.
version: 1
seed: 3
stage: { width: 960, height: 540, background: '#0b3a4f' }
actors:
  fry:
    count: 260
    look: { color: '#ffc98a', size: 8 }
    flock:
      preset: fish
      sight: { radius: 22 }
      bounds: &pond { box: [[0, 0], [960, 540]] }
      flee: [pike, pointer, { target: school, radius: 24 }]
      obstacles: &rocks
        - sphere: { at: [300, 330], radius: 46 }
          color: '#17526a'
        - sphere: { at: [352, 372], radius: 24 }
          color: '#1d5f78'
        - polygon: [[640, 130], [706, 112], [752, 160], [730, 222], [660, 214], [624, 176]]
          color: '#17526a'
  school:
    count: 600
    flock:
      preset: fish
      bounds: *pond
      evade: { target: pike, radius: 110 }
      flee: pointer
      obstacles: *rocks
  pike:
    place: { at: [80, 80] }
    look: { color: '#5f9b78', size: 70 }
    flock:
      preset: fish
      speed: [45, 90]
      acceleration: 110
      beat: 0.9
      roam: 0
      avoidance: { clearance: 24 }
      bounds: { box: [[0, 0], [960, 540]], margin: 120 }
      pursue: { target: school, catch: 10, rest: 3 }
      obstacles: *rocks
