export { lottiePlayer, type LottieAnimation } from './lottie.js';
export { rivePlayer } from './rive.js';
export type { RiveInstance } from './rive-runtime.js';
export { spinePlayer, type SpineState } from './spine.js';
