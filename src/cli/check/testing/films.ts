import { execFileSync } from 'node:child_process';
import { createCanvas, type SKRSContext2D } from '@napi-rs/canvas';
import { requireProgram } from '../../../hosts/node/programs.js';

export const LOCKED = [8, 8, 8, 8, 8];
export const FREE = [6.22, 8.74, 6.86, 11.18, 7.94];
const [WIDTH, HEIGHT, RATE] = [256, 108, 8];

export type Painting = (pen: SKRSContext2D, time: number) => void;

/** Hanging lamps that sway with these periods. It is also sent to pages as text. */
export function paintLamps(pen: SKRSContext2D, time: number, periods: number[]) {
  periods.forEach((period, index) => {
    pen.save();
    pen.translate(26 + 51 * index, 0);
    pen.rotate(0.14 * Math.sin((2 * Math.PI * time) / period + 1.9 * index));
    pen.fillStyle = '#667';
    pen.fillRect(-1, 0, 2, 60);
    pen.fillStyle = '#fc6';
    pen.beginPath();
    pen.arc(0, 66, 8, 0, 7);
    pen.fill();
    pen.restore();
  });
}

/** Grey frames of a painting on a dark ground. */
export function filmOf(paint: Painting, seconds = 60) {
  const frames = Array.from({ length: seconds * RATE }, (_, frame) => {
    const canvas = createCanvas(WIDTH, HEIGHT);
    const pen = canvas.getContext('2d');
    pen.fillStyle = '#141822';
    pen.fillRect(0, 0, WIDTH, HEIGHT);
    paint(pen, frame / RATE);
    const colours = canvas.data();
    const grey = new Uint8Array(WIDTH * HEIGHT);
    for (let pixel = 0; pixel < grey.length; pixel++) grey[pixel] = colours[4 * pixel + 1];
    return grey;
  });
  return { width: WIDTH, height: HEIGHT, scale: 1, rate: RATE, frames };
}

export function writeVideo(path: string, paint: Painting, seconds?: number, ...options: string[]) {
  const raw = `-v error -f rawvideo -pix_fmt gray -s ${WIDTH}x${HEIGHT} -r ${RATE} -i -`.split(' ');
  const input = Buffer.concat(filmOf(paint, seconds).frames);
  execFileSync(requireProgram('ffmpeg'), [...raw, ...options, path], { input });
  return path;
}
