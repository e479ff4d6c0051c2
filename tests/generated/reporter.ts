/** Sums up the generated windows for each toolkit, and fails a run in which too many calls were refused. */
import type { FullResult, Reporter, TestCase } from '@playwright/test/reporter';

const MOST_REFUSED = 0.05;

export default class CountsReporter implements Reporter {
  readonly #totals: Record<string, { seeds: number; calls: number; refused: number; wrong: number }> = {};

  onTestEnd({ annotations }: TestCase): void {
    const counts = annotations.find(({ type }) => type === 'counts')?.description;
    if (!counts) return;
    const { toolkit, calls, refused, wrong } = JSON.parse(counts);
    this.#totals[toolkit] ??= { seeds: 0, calls: 0, refused: 0, wrong: 0 };
    const total = this.#totals[toolkit];
    total.seeds++;
    total.calls += calls;
    total.refused += refused.length;
    total.wrong += wrong.length;
  }

  async onEnd({ status }: FullResult): Promise<Pick<FullResult, 'status'>> {
    console.table(this.#totals);
    const refusesTooMuch = Object.values(this.#totals).some(({ calls, refused }) => refused >= calls * MOST_REFUSED);
    if (refusesTooMuch) console.log(`${MOST_REFUSED * 100}% or more of a toolkit's calls were refused.`);
    return { status: refusesTooMuch ? 'failed' : status };
  }
}
