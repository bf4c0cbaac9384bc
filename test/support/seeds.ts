// What the fuzzers and the simulation read from the environment.
const USUAL_SEEDS = 300;
const MS_A_SEED = 400;

function wholeNumber(name) {
  const typed = process.env[name];
  if (!typed) return undefined;
  if (!/^\d{1,9}$/.test(typed)) throw new Error(`${name} must be a whole number.`);
  return Number(typed);
}

export const SEED_COUNT = wholeNumber("TOLLWAY_TEST_SEEDS") || USUAL_SEEDS;
export const CHOSEN_SEED = wholeNumber("TOLLWAY_TEST_SEED");

/** For a test whose work grows with the count. It only ends a hung one. */
export const PATIENCE = { timeout: Math.min(Math.max(SEED_COUNT, USUAL_SEEDS) * MS_A_SEED, 2 ** 31 - 1) };
