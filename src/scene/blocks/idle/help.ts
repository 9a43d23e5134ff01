/** What editors and the scene reference say of each key of the block. */
export const HELP: Readonly<Record<string, string>> = {
  clips:
    'The seconds of each clip, or its options. A sprite sheet or a model supplies the seconds.',
  loop: 'What plays on each turn: a clip, a list of clips, or clips with weights.',
  interval:
    'Seconds from the start of one turn to the next; it never cuts a clip short. By default a loop plays back to back, or every 2 to 4 seconds if there is a rest.',
  rest: 'The clip that plays over and over between turns. Without it the body holds its last frame.',
  breaks: 'What breaks the loop now and then.',
  play: 'What a break or a preset plays: a clip, a list of clips, or clips with weights.',
  every: 'From one start of this break to the next, in turns or in seconds.',
  turns: 'The break takes one of the turns, this many after its last.',
  seconds: 'Seconds: the length of a clip, or the time from one start of a break to the next.',
  when: 'It plays only while each parameter named, or the stage, has this value, one of these words, or a number in this range.',
  pick: 'no-repeat never picks a clip twice running; shuffle plays all before any comes again. Default random.',
  timing:
    'How waits spread over their range. log-normal gives many short ones and a few long. Default uniform.',
  next: 'The chance of each follow-up, from 0 to 1. A follow-up plays at once, and is not a turn.',
  rate: 'Speed, drawn for each play. Default 1.',
  repeat: 'How many times the clip runs through, drawn for each play. Default 1.',
  cooldown:
    'Seconds after the clip ends in which it is not chosen, unless a break has nothing else to play.',
  claims: 'Layers that stop idling while this clip plays. The main layer is body.',
  resists: 'Interrupts of this priority or lower cannot cut the clip short. Default 0.',
  param: 'The parameter that this weight reads, or stage.',
  weights: 'The weight when the parameter is 0 and when it is 1, or a weight for each word.',
  preset: 'A ready-made behaviour, which the other keys of the layer add to.',
  layers: 'Parts that idle by themselves, such as eyes, drawn over the body in this order.',
  stages:
    'What the character sinks into when left alone, such as bored and asleep. It starts alert.',
  after: 'Seconds left alone before this stage begins.',
  enter: 'The clip that plays once on the way into this stage.',
  still: 'True stops the turns and breaks of the body in this stage, leaving its rest.',
  params: 'Live values that weights and conditions read, each with its first value.',
  intensity:
    'From 0 to 1. Waits last 1 / intensity times as long, so at 0 only interrupts play. Default 1.',
};
