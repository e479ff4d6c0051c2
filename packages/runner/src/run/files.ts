/** Finds a project's test files. */

import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { unlessFails } from '@paneproof/model';
import picomatch from 'picomatch';
import type { FullProject } from '../config/types.js';
import { pathWithin } from './real-path.js';

const SOURCE = /(?<!\.d)\.[cm]?[jt]sx?$/;
const NEVER_ENTERED = ['node_modules', '.git'];

/** A filter from the command line: part of a path or an expression, and perhaps `:LINE`. */
export interface FileFilter {
  matches(file: string): boolean;
  line: number | undefined;
}

export const withSlashes = (file: string): string => file.replaceAll(path.sep, '/');

/** With slashes, so that reports and test ids are the same on every platform. */
export const relativePath = (folder: string, file: string): string => withSlashes(path.relative(folder, file));

export function parseFilter(given: string): FileFilter {
  const [, text = given, line] = /^(.+?):(\d+)(?::\d+)?$/.exec(given) ?? [];
  // What a shell completes is a path, even if it reads as an expression for something else.
  const literals = [text, path.resolve(text)].map((each) => withSlashes(each).toLowerCase());
  const expression = unlessFails('reading a filter as a regular expression', () => new RegExp(text, 'i'));
  return {
    line: line === undefined ? undefined : Number(line),
    matches(file) {
      const name = withSlashes(file);
      return literals.some((literal) => name.toLowerCase().includes(literal)) || expression?.test(name) === true;
    },
  };
}

/** In the same order on every machine, which sharding relies on. */
export function testFilesOf(project: FullProject): string[] {
  return search(project, project.testDir, outputInTestDir(project));
}

/** The files that would be tests, if they did not lie in `outputDir`. */
export function hiddenTestFilesOf(project: FullProject): string[] {
  const folder = outputInTestDir(project);
  return folder === undefined ? [] : search(project, folder);
}

/** `outputDir` as a search of `testDir` comes to it. Nothing if it does not. */
function outputInTestDir({ testDir, outputDir }: FullProject): string | undefined {
  const way = pathWithin(testDir, outputDir);
  const isReached = way !== undefined && !way.split(path.sep).some((name) => NEVER_ENTERED.includes(name));
  return isReached ? path.join(testDir, way) : undefined;
}

function search({ testMatch, testIgnore }: FullProject, start: string, skipped?: string): string[] {
  const [isWanted, isIgnored] = [matcherFor(testMatch), matcherFor(testIgnore)];
  const walk = (folder: string): string[] =>
    readdirSync(folder, { withFileTypes: true })
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .flatMap((entry) => {
        const file = path.join(folder, entry.name);
        if (entry.isDirectory()) return NEVER_ENTERED.includes(entry.name) || file === skipped ? [] : walk(file);
        return entry.isFile() && SOURCE.test(entry.name) && isWanted(file) && !isIgnored(file) ? [file] : [];
      });
  return statSync(start, { throwIfNoEntry: false })?.isDirectory() ? walk(start) : [];
}

/** As in Playwright, a glob may match the end of a path, in any letter case. */
function matcherFor(patterns: (string | RegExp)[]): (file: string) => boolean {
  const tests = patterns.map((pattern) => {
    if (typeof pattern !== 'string') return (name: string) => name.search(pattern) >= 0;
    return picomatch([pattern, `**/${pattern.replace(/^\.\//, '')}`], { dot: true, nocase: true });
  });
  return (file) => tests.some((matches) => matches(withSlashes(file)));
}
