import { type Counters, readCounters } from '../../../fixtures/uia-mock/mock.js';

/** Where the mock's clients keep their counters; run.ts makes it. */
export const FOLDER = process.env.UIA_MOCK_FOLDER ?? '';

/** How much each counter grew during `work`. */
export async function costOf(work: () => Promise<unknown>): Promise<Counters> {
  const before = await readCounters(FOLDER);
  await work();
  const after = Object.entries(await readCounters(FOLDER));
  return Object.fromEntries(after.map(([name, count]) => [name, count - before[name as keyof Counters]])) as Counters;
}
