/** What she says. A speech service would give the visemes; here they are guessed from the letters. */
import type { VisemeCue } from 'astir/motion';

interface Line {
  readonly mood: Record<string, number>;
  readonly speech: VisemeCue[] | AnalyserNode;
}

const LINES: [text: string, mood: Line['mood']][] = [
  ['Hello! I am Wren.', { happy: 0.8 }],
  ['Oh, what a wind there is today!', { surprised: 0.7 }],
  ['It blew my brother’s hat into the pond.', { sad: 0.9 }],
  ['Spin me round, and watch my hair fly.', { happy: 0.5 }],
];
const LETTERS = {
  aa: 'a',
  ee: 'e',
  ih: 'iy',
  oh: 'o',
  ou: 'uw',
  PP: 'bmp',
  FF: 'fv',
  SS: 'csxz',
  DD: 'dt',
  kk: 'ghkq',
  nn: 'ln',
  RR: 'r',
  CH: 'j',
};
/** Seconds. */
const [VOWEL, CONSONANT, COMMA, PAUSE] = [0.14, 0.06, 0.3, 1.6];

const caption = document.querySelector('output') as HTMLOutputElement;
let next: ReturnType<typeof setTimeout> | undefined;

function visemesOf(text: string): VisemeCue[] {
  let end = 0;
  return [...text.toLowerCase().replaceAll(/[ ’]/g, '')].map((letter) => {
    const [viseme = 'sil'] = Object.entries(LETTERS).find(([, all]) => all.includes(letter)) ?? [];
    const time = end;
    end += viseme === 'sil' ? COMMA : 'aeiouy'.includes(letter) ? VOWEL : CONSONANT;
    return { time, viseme };
  });
}

function recite(say: (line: Line) => void, index = 0): void {
  const [text, mood] = LINES[index % LINES.length];
  const visemes = visemesOf(text);
  caption.value = text;
  say({ mood, speech: visemes });
  next = setTimeout(
    () => recite(say, index + 1),
    (visemes[visemes.length - 1].time + PAUSE) * 1000,
  );
}

/** Calls `say` with each line of the script, and with the microphone if its button is pressed. */
export function onLine(say: (line: Line) => void): void {
  recite(say);
  const start = async (): Promise<void> => {
    const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
    const audio = new AudioContext();
    const analyser = new AnalyserNode(audio, { fftSize: 1024 });
    audio.createMediaStreamSource(stream).connect(analyser);
    clearTimeout(next);
    caption.value = '';
    say({ mood: {}, speech: analyser });
  };
  document.querySelector('button')?.addEventListener('click', () => {
    start().catch((error: Error) => (caption.value = `No microphone: ${error.message}`));
  });
}
