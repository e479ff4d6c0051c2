/** The seeds of the property tests. `PANEPROOF_SEEDS=1-40` runs others than the usual one. */
const [FIRST = 1, LAST = FIRST] = (process.env.PANEPROOF_SEEDS ?? '1').split('-').map(Number);
export const SEEDS = Array.from({ length: LAST - FIRST + 1 }, (_, at) => FIRST + at);

/** A linear congruential generator, with the constants of Numerical Recipes. */
export function randomFrom(seed: number) {
  let state = Math.imul(seed, 0x9e3779b9);
  const below = (limit: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return { below, pick: <T>(choices: T[]) => choices[below(choices.length)] as T };
}
