import { lottiePlayer, pet } from 'astir/dom';
import lottieWeb, { type LottiePlayer } from 'lottie-web';

const lottie = lottieWeb as unknown as LottiePlayer;

// From GIFs
const clips = ['idle', 'walk', 'happy', 'held', 'sleep'];
const gifs = clips.map((clip) => `../assets/duck/${clip}.gif`);
await pet('body', gifs);

// From a sheet
await pet('#sofa', '../assets/cat.json');

// From Lottie
const container = document.createElement('div');
const jelly = lottie.loadAnimation({ container, path: '../assets/jelly.json' });
await pet('.shelf', lottiePlayer(jelly));
