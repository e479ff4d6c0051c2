/** Parsers for the options of `paneproof test`. */
import { didYouMean, messageOf } from '@paneproof/model';
import { REPORTER_NAMES, type ReporterName } from '@paneproof/runner';
import { InvalidArgumentError } from 'commander';

export function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1.');
  return Number(text);
}

export function parseWorkers(text: string): string {
  if (!/^[1-9]\d*%?$/.test(text))
    throw new InvalidArgumentError('It must be a whole number from 1, or a share such as 50%.');
  return text;
}

export function parseShard(text: string): { current: number; total: number } {
  const [current = 0, total = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (current < 1 || current > total) throw new InvalidArgumentError('Write it as 2/3, counting from 1.');
  return { current, total };
}

/** As in Playwright, letter case counts only in the form `/…/flags`. */
export function parseExpression(text: string): RegExp {
  const [, source = text, flags = 'i'] = /^\/(.*)\/([gimsu]*)$/.exec(text) ?? [];
  try {
    return new RegExp(source, flags);
  } catch (error) {
    throw new InvalidArgumentError(`${messageOf(error)}.`);
  }
}

export function parseReporters(text: string): ReporterName[] {
  return text.split(',').map((given) => {
    const name = REPORTER_NAMES.find((each) => each === given.trim());
    if (name) return name;
    const advice = didYouMean(given, REPORTER_NAMES) || ` The reporters are: ${REPORTER_NAMES.join(', ')}.`;
    throw new InvalidArgumentError(`There is no reporter "${given}".${advice}`);
  });
}
