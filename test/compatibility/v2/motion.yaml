version: 1
seed: 15
actors:
  arm:
    place: { at: [0, 0, 0] }
    motion: { model: arm.bvh, play: arm }
