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
        .........:..s...s.:::..n....~~......
        ^.^......::::::::::::::::::::==:::..
        ...n.....:::::::::::::::::::~==:::..
        .........::::::w::::::......~~~..:.^
        ^..*.....:::::::::::::..^...j~~..:..
        ..::::::::..s....::..........~~..f..
        ..:.......*......::..#######.~~.....
        .+:++++++...^....::..#b_b_b#.~~~...^
        .+""""""+........::::______#..~~.*..
        ^+"p""p"+...f....:...#b_b_b#..~~..^^
        .+"""p""+........w.*.#######..~~~.^^
        ^++++++++..*.............*...o~~~..^
        ^^..^..^^.....^^..^..^^....^..~~~^^^
  beds:
    object: { mark: b, action: sleep, satisfies: { tiredness: 1 }, seconds: [16, 22] }
  stalls:
    object: { mark: s, action: eat, satisfies: { hunger: 0.9 }, slots: 3, solid: [32, 32] }
  wells:
    object: { mark: w, action: drink, satisfies: { thirst: 1 }, slots: 4, solid: [32, 32] }
  benches:
    object:
      { mark: n, action: sit, satisfies: { tiredness: 0.3 }, slots: [[-12, 0], [12, 0]], seconds: 10 }
  plots:
    object: { mark: p, prop: basket, action: work, satisfies: { boredom: 0.9, hunger: 0.2 }, seconds: 14 }
  jetties:
    object: { mark: j, prop: jetty, action: fish, satisfies: { boredom: 0.9 }, seconds: [14, 22], appeal: { pleasure: -0.5 } }
  fires:
    object: { mark: f, action: dance, satisfies: { boredom: 0.7, company: 0.3 }, slots: 5, solid: [32, 32], seconds: 12, appeal: { pleasure: 0.8 } }
  folk:
    count: 24
    agent:
      knows: [beds]
      needs: { hunger: [200, 280], thirst: [240, 340], tiredness: [280, 400], boredom: [170, 260], company: [130, 220] }
