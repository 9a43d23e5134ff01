export const STARTER_SCENE = `# yaml-language-server: $schema=scene.schema.json
version: 1
seed: 1 # another seed gives another life
stage: { width: 960, height: 540 }
actors:
  birds:
    count: 300
    place: { box: [[0, 0], [960, 380]] }
    flock:
      sight: { radius: 30, degrees: 270 }
      speed: [50, 100]
      bounds: { box: [[0, 0], [960, 380]], edge: turn }
  lamps:
    count: 5
    place: { row: [[160, 0], [800, 0]] }
    ambient:
      sway: { degrees: 6 }
      breathe: { range: [0.7, 1] }
  cat:
    place: { at: [480, 520] }
    # sprite: cat.json # a sheet from Aseprite or TexturePacker, whose tags then supply the clips
    idle:
      clips: { swish: 1.2, yawn: 1.8, stretch: 1.5, blink: 0.2 } # seconds
      loop: swish
      interval: [2, 4]
      breaks:
        - play: yawn
          every: { turns: [2, 5] }
          next: { stretch: 0.35 }
      layers:
        eyes: { preset: blink }
`;

export const STARTER_PAGE = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>A living scene</title>
    <link rel="icon" href="data:," />
    <style>
      body { margin: 0; min-height: 100vh; display: grid; place-items: center; background: #1d1530; }
      astir-scene { width: min(100vw, 177vh); }
    </style>
    <script src="astir.js" defer></script>
  </head>
  <body>
    <astir-scene src="scene.yaml"></astir-scene>
  </body>
</html>
`;
