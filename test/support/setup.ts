import fc from 'fast-check';

// Seeded and quick by default. ASTIR_FUZZ=N runs N cases of each property from a fresh seed.
const longRuns = Number(process.env.ASTIR_FUZZ);
fc.configureGlobal(longRuns ? { numRuns: longRuns } : { seed: 20_261_225, numRuns: 100 });
