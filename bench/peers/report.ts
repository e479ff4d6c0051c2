/** The table of the comparison, in Markdown. */
import { percentile } from '../measure.ts';
import { TOOLS, type ToolName } from './processes.ts';
import type { Results } from './stage.ts';

/** How many times faster than the quickest of these peers paneproof must be, and would like to be. */
export interface Target {
  against?: ToolName[];
  required?: number;
  goal?: number;
}

export const PEERS = TOOLS.filter((name) => name !== 'paneproof');

export const median = (samples: number[]): number => percentile(samples, 0.5);

export function figure(value: number): string {
  return value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 1 : 0 });
}

function cell(runs: Results[ToolName]): string {
  if (!runs || runs === 'hung') return runs ?? '';
  const [low, high] = [0.1, 0.9].map((share) => figure(percentile(runs.times, share)));
  return `${figure(median(runs.times))} (${low}–${high})`;
}

const row = (cells: string[]): string => `| ${cells.join(' | ')} |`;

export function printHead(): void {
  const titles = ['Work, in ms', ...TOOLS, "The app's CPU", 'Times faster', 'Required', 'Goal'];
  console.log(`${row(titles)}\n${row(titles.map((_, at) => (at === 0 ? '---' : '--:')))}`);
}

/** A missed requirement makes the command fail. */
export function verdict(limit: string | undefined, isMet: boolean, { isRequired = false } = {}): string {
  if (limit === undefined || isMet) return limit ?? '';
  if (isRequired) process.exitCode = 1;
  return `${limit}, ${isRequired ? 'MISSED' : 'missed'}`;
}

export function printRow(work: string, results: Results, ...targets: Target[]): void {
  const timeOf = (name: ToolName): number => {
    const runs = results[name];
    return !runs || runs === 'hung' ? Number.POSITIVE_INFINITY : median(runs.times);
  };
  const gain = ({ against = PEERS }: Target): number => Math.min(...against.map(timeOf)) / timeOf('paneproof');
  const each = (print: (target: Target) => string): string => targets.map(print).filter(Boolean).join('; ');
  const judge = (kind: 'required' | 'goal'): string =>
    each((target) => {
      const least = target[kind];
      return verdict(least?.toLocaleString('en', { maximumFractionDigits: 2 }), gain(target) >= (least ?? 0), {
        isRequired: kind === 'required',
      });
    });
  const ours = results.paneproof;
  const floor = ours && ours !== 'hung' && ours.appCpu.length > 0 ? figure(median(ours.appCpu)) : '';
  const gains = each(
    (target) => `${figure(gain(target))}${target.against?.length === 1 ? ` (${target.against})` : ''}`,
  );
  console.log(row([work, ...TOOLS.map((name) => cell(results[name])), floor, gains, judge('required'), judge('goal')]));
}

/** A figure of our own that must stay below a limit. */
export interface Ceiling {
  work: string;
  value: number;
  unit: string;
  required: number;
  goal?: number;
}

export function printCeilings(ceilings: Ceiling[]): void {
  if (ceilings.length > 0) console.log('\n| Work | Measured | Required | Goal |\n| --- | --: | --: | --: |');
  for (const { work, value, unit, required, goal } of ceilings) {
    const judge = (most: number | undefined, isRequired: boolean): string =>
      verdict(most === undefined ? undefined : `${most}${unit}`, value <= (most ?? 0), { isRequired });
    console.log(row([work, figure(value) + unit, judge(required, true), judge(goal, false)]));
  }
}
