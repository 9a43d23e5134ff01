# A school parts round rocks, a pike and the pointer. Small fry keep to themselves, and now and then rest.
version: 1
seed: 3
stage: { width: 960, height: 540, background: '#0b3a4f' }
actors:
  bed: # drawn to fit the outlines below
    image: { src: assets/pond.svg, scale: 0.5 }
  fry:
    count: 260
    look: { color: '#ffc98a', size: 8 }
    flock:
      preset: fish
      sight: { radius: 22 }
      heading: [-1, 0.3]
      rest: { seconds: [2, 6], after: [10, 40] }
      bounds:
        polygon:
          &pond [
            [24, 200],
            [70, 84],
            [210, 26],
            [420, 40],
            [600, 18],
            [820, 36],
            [930, 140],
            [942, 330],
            [880, 478],
            [700, 524],
            [500, 500],
            [300, 522],
            [120, 486],
            [30, 370],
          ]
      flee: [pike, pointer, { target: school, radius: 24 }]
      obstacles: &rocks
        - color: none
          polygon:
            [[250, 322], [268, 290], [306, 280], [340, 298], [348, 338], [322, 372], [276, 368]]
        - color: none
          polygon: [[330, 372], [348, 350], [374, 356], [382, 382], [360, 400], [338, 394]]
        - color: none
          polygon: [[640, 130], [706, 112], [752, 160], [730, 222], [660, 214], [624, 176]]
  school:
    count: 600
    flock:
      preset: fish
      heading: [1, -0.2]
      bounds: { polygon: *pond }
      evade: { target: pike, radius: 110 }
      flee: pointer
      obstacles: *rocks
  pike:
    place: { at: [140, 140] }
    look: { color: '#5f9b78', size: 70 }
    flock:
      preset: fish
      speed: [45, 90]
      acceleration: 110
      beat: 0.9
      roam: 0
      avoidance: { clearance: 34 }
      bounds: { polygon: *pond, margin: 120 }
      pursue: { target: school, catch: 10, rest: 3 }
      obstacles: *rocks
