# The whole chain in 3D: a tired character sees a cup, wants it, walks round the table, picks it up,
# drinks, and goes back happy. In a while it is tired again.
version: 1
seed: 8
stage: { width: 960, height: 540, background: '#e9dfce' }
camera: { from: [1.7, 1.55, 3.6], at: [-0.55, 0.72, 0] }
check: { groups: [['pip.*']] } # the routine is the point
actors:
  table:
    place: { at: [0, 0, 0] }
    object: { solid: [1.6, 0.8] }
  cup:
    place: { at: [0.3, 0.75, -0.31] }
    object: { portable: true, action: drink, clip: sip, seconds: 1.6, satisfies: { tiredness: 1 } }
  pip:
    place: { at: [-1.5, 0, 0.9] }
    motion: { model: assets/character.glb, alive: true }
    agent:
      radius: 0.34 # out to its hands, so that they swing clear of the table
      speed: 0.95
      facing: 70
      sight: { radius: 4 }
      needs: { tiredness: { start: 0.85, seconds: 70 } }
      personality: { extraversion: 0.6, agreeableness: 0.4, neuroticism: 0 }
      emotion: { moodSeconds: 3, feelingSeconds: 12 }
      behaviour:
        rules:
          - when: { knows: cup }
            drives:
              threshold: 0.4
              otherwise:
                - go: home
                - lookAt: [1, 0, 4]
                - first: [{ when: { feels: { joy: 0.3 } }, play: cheer }, { wait: 6 }]
          - idle # looks about, until it sees the cup
