# Twenty-four villagers who get hungry, thirsty, tired, bored and lonely, and see to it themselves.
version: 1
seed: 1
stage: { width: 1152, height: 640, background: '#9ccb72' }
actors:
  land:
    map:
      legend:
        '.': { cost: 1.4 } # so they keep to the roads
        ':': { type: road }
        '_': { type: floor }
        '=': { type: bridge }
        '"': { type: crop, cost: 1.8 }
        '*': { type: flowers, cost: 1.8 }
        '^': { type: tree, solid: true }
        'o': { type: rock, solid: true, opaque: false }
        '+': { type: fence, solid: true, opaque: false }
      rows: |
        ^^^..^^.....^..^^.....^^..^..~~~.^^^
        ^.#######..*...#######...*...~~~..^^
        ..#b_b_b#......#b_b_b#..^...j~~..*.^
        ^.#_____#..^...#_____#.......~~.....
        ..###_###.**...###_###..o...~~~..^..
        .*...:............:....**..j~~......
        ^....::::::::::::::.........~~..n..^
        .........:..s...s.:....n....~~......
        ^.^......:::::::::::::::::::==::::..
        ...n.....:::::::::::::::::::==::::..
        .........::::::w::::::......~~...:.^
        ^..*.....:::::::::::::..^..j~~~.....
        ..::::::::..s....::..........~~..f..
        ..::......*......::..#######.~~.....
        .+::+++++........::..#b_b_b#.~~~...^
        .+""""""+........::::______#..~~.*..
        ^+"p""p"+...f........#b_b_b#..~~..^^
        .+"""p""+........w.*.#######..~~~.^^
        ^++++++++..*.............*...o~~~..^
        ^^..^..^^.....^^..^..^^....^..~~~^^^
  bed:
    object: { mark: b, action: sleep, satisfies: { tiredness: 1 }, seconds: [16, 22] }
  stall:
    object: { mark: s, action: eat, satisfies: { hunger: 0.9 }, slots: 3, solid: [32, 32] }
  well:
    object: { mark: w, action: drink, satisfies: { thirst: 1 }, slots: 4, solid: [32, 32] }
  bench:
    object: { mark: n, action: sit, satisfies: { tiredness: 0.3, boredom: 0.4 }, seconds: 12 }
  plot:
    object: { mark: p, prop: basket, action: work, satisfies: { boredom: 0.9 }, seconds: 16 }
  jetty:
    object: { mark: j, action: fish, satisfies: { boredom: 0.9, hunger: 0.3 }, seconds: 20 }
  fire:
    object:
      mark: f
      action: dance
      satisfies: { boredom: 0.6 }
      appeal: { pleasure: 1 } # the happy dance, and the glum stay away
      seconds: 12
      slots: 5
      solid: [32, 32]
  folk:
    count: 24
    agent:
      knows: [bed, plot] # the rest they must see, or be told of
      needs: # seconds from content to desperate
        hunger: [200, 280]
        thirst: [240, 340]
        tiredness: [280, 400]
        boredom: [150, 230]
        company: [130, 220]
