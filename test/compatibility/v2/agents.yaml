version: 1
seed: 16
actors:
  land:
    map:
      rows: |
        ..........
        .b..##..s.
        ....##....
        .b........
  bed:
    object: { mark: b, action: sleep, satisfies: { tiredness: 1 }, seconds: 4 }
  stall:
    object: { mark: s, action: eat, satisfies: { hunger: 0.9 }, slots: 2 }
  folk:
    count: 3
    agent:
      knows: [bed]
      needs: { hunger: [20, 30], tiredness: [25, 40] }
