export interface Figure {
  work: string;
  /** Milliseconds, one a round. */
  samples: number[];
  /** The most that the median may be. */
  limit?: number;
}

/** Times `rounds` runs of the work, after one that is not counted. What a run returns is cleared up outside the timing. */
export async function time<T>(
  rounds: number,
  work: () => Promise<T>,
  after?: (result: T) => Promise<void> | void,
): Promise<number[]> {
  const samples: number[] = [];
  for (let round = 0; round <= rounds; round++) {
    const start = performance.now();
    const result = await work();
    if (round > 0) samples.push(performance.now() - start);
    await after?.(result);
  }
  return samples;
}

export function percentile(samples: number[], share: number): number {
  return (
    samples.toSorted((a, b) => a - b)[Math.min(samples.length - 1, Math.floor(share * samples.length))] ?? Number.NaN
  );
}

/** A row of a Markdown table. */
export function formatFigure({ work, samples, limit }: Figure): string {
  const [median, slow] = [percentile(samples, 0.5), percentile(samples, 0.9)];
  const verdict = limit === undefined ? '' : `${limit} ms${median < limit ? '' : ', MISSED'}`;
  return `| ${work} | ${median.toFixed(1)} ms | ${slow.toFixed(1)} ms | ${samples.length} | ${verdict} |`;
}

export const TABLE_HEAD = '| Work | Median | 90th percentile | Rounds | Target |\n|---|--:|--:|--:|--:|';
