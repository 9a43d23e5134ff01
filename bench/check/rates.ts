/** `npx tsx bench/check/rates.ts [trials] [first seed]` prints the rates of misses and false alarms. */
import { CROWDS, FAULTY, INNOCENT } from './cases.js';
import { trial } from './trial.js';

const LENGTHS = [300, 60];
/** A crowd takes far longer, so it gets this share of the trials. */
const CROWD_SHARE = 0.25;
const [trials = 200, firstSeed = 5001] = process.argv.slice(2).map(Number);

function printTable(title: string, names: readonly string[]): void {
  const heads = LENGTHS.map((seconds) => `${seconds} s`);
  console.log(`\n| ${title} | Trials | ${heads.join(' | ')} |\n| --- | --- | --- | --- |`);
  const totals = LENGTHS.map(() => 0);
  let allTrials = 0;
  const printRow = (name: string, count: number, wrong: number[]): void => {
    const shares = wrong.map((errors) => `${((100 * errors) / count).toFixed(1)}%`);
    console.log(`| ${name} | ${count} | ${shares.join(' | ')} |`);
  };
  for (const name of names) {
    const count = Math.ceil(name in CROWDS ? trials * CROWD_SHARE : trials);
    const seeds = Array.from({ length: count }, (_, at) => firstSeed + at);
    const wrong = LENGTHS.map(
      (seconds) => seeds.filter((seed) => !trial(name, seconds, seed).right).length,
    );
    wrong.forEach((errors, at) => (totals[at] += errors));
    allTrials += count;
    printRow(name, count, wrong);
  }
  printRow('**all**', allTrials, totals);
}

printTable('Misses', Object.keys(FAULTY));
printTable('False alarms', Object.keys({ ...INNOCENT, ...CROWDS }));
