/** A long session holds no more at its end than at its start. bench/endurance.ts times the same loop. */
import { fileURLToPath } from 'node:url';
import { eachForm, expect, test } from '../conformance/suite.ts';
import { node } from '../programs.ts';

const MAIN = fileURLToPath(new URL('endurance-main.mjs', import.meta.url));
/** By then each pool of connections is full. */
const WARM_UP = 20;
const ROUND_TIMEOUT = 4000;
/** Two heap snapshots, on a machine that is busy. */
const CENSUS_TIMEOUT = 180_000;

/** What may be added over a run of any length. The heap keeps each text that was typed, and the app may not have collected. */
const MOST_GROWTH = {
  ours: { handles: 2, sockets: 2, resources: 2, closures: 60, heapBytes: 1_000_000 },
  app: { handles: 10, sockets: 2, residentKilobytes: 100_000 },
};

eachForm((form) => {
  for (const [rounds, tag] of [
    [40, []],
    [2000, ['@long']],
  ] as const) {
    test(`memory, handles, sockets and listeners stay level over ${rounds} rounds`, { tag: [...tag] }, async () => {
      test.setTimeout(CENSUS_TIMEOUT + rounds * ROUND_TIMEOUT);

      const result = await node([MAIN, ...[form.launch(), WARM_UP, rounds].map((each) => JSON.stringify(each))]);

      expect(result).toMatchObject({ status: 0, stderr: '' });
      if (tag.length > 0) console.log(`${form.name}: ${result.stdout.trim()}`);
      const { before, after, clicks } = JSON.parse(result.stdout);
      expect(clicks).toBe(WARM_UP + rounds);
      for (const [side, limits] of Object.entries(MOST_GROWTH))
        for (const [what, most] of Object.entries(limits))
          expect.soft(after[side][what] - before[side][what], `${side}: ${what}`).toBeLessThanOrEqual(most);
    });
  }
});
