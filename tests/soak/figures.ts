/** From a soak's journals to its figures. */
import type { Aftermath } from './kill.ts';
import type { Outcome } from './reporter.ts';
import { journal } from './settings.ts';

function groupBy<Item, Summary>(items: Item[], keyOf: (item: Item) => string, sumUp: (group: Item[]) => Summary) {
  const keys = [...new Set(items.map(keyOf))].sort();
  return Object.fromEntries(keys.map((key) => [key, sumUp(items.filter((item) => keyOf(item) === key))]));
}

export const rounded = (value: number) => Number(value.toFixed(1));

export function figuresOf(output: string) {
  const outcomes = journal<Outcome>(output, 'outcomes').read();
  const runs = outcomes.filter(({ form }) => form);
  const kills = journal<Aftermath>(output, 'kills').read();
  return {
    runs: runs.length,
    workers: new Set(runs.map(({ worker }) => worker)).size,
    toolkits: groupBy(
      runs,
      ({ form }) => String(form),
      (group) => ({
        runs: group.length,
        failures: group.filter(({ failure }) => failure).length,
        meanSeconds: rounded(group.reduce((sum, { seconds }) => sum + seconds, 0) / group.length),
      }),
    ),
    victims: groupBy(
      kills,
      ({ victim }) => victim,
      (group) => ({
        kills: group.length,
        errors: groupBy(
          group.flatMap(({ codes }) => codes),
          String,
          ({ length }) => length,
        ),
        slowestErrorMs: Math.max(...group.map(({ slowest }) => slowest)),
      }),
    ),
    killsDuring: groupBy(
      kills,
      ({ during }) => during,
      ({ length }) => length,
    ),
    failures: outcomes.flatMap(({ title, failure }) => (failure ? [{ title, failure }] : [])),
  };
}
