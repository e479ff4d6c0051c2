/** Decides which of the declared tests a run has. */
import { createHash } from 'node:crypto';
import { didYouMean, invalid } from '@paneproof/model';
import type { FullConfig, FullProject } from '../config/types.js';
import type { DeclaredTest, TestError } from '../results.js';
import { type FileFilter, relativePath } from './files.js';
import type { TestCase } from './outcome.js';

const ID_LENGTH = 20;

export interface Selection {
  filters: FileFilter[];
  grep?: RegExp;
  grepInvert?: RegExp;
}

/** A name may have `*` in it. */
export function selectProjects({ projects }: FullConfig, names: string[] = []): FullProject[] {
  const chosen = names.flatMap((name) => {
    const parts = name.split('*').map((part) => part.replace(/[^\w\s]/g, '\\$&'));
    const found = projects.filter((project) => new RegExp(`^${parts.join('.*')}$`, 'i').test(project.name));
    if (found.length > 0) return found;
    const known = projects.map((project) => project.name).filter(Boolean);
    const advice = didYouMean(name, known) || (known.length > 0 ? ` The projects are: ${known.join(', ')}.` : '');
    throw invalid(`there is no project "${name}".${advice}`);
  });
  return projects.filter((project) => names.length === 0 || chosen.includes(project));
}

/** The tests of one project that the filters let through, each as often as it is to be repeated. */
export function casesOf(project: FullProject, declared: DeclaredTest[], selection: Selection): TestCase[] {
  const fileOf = ({ file }: DeclaredTest): string => relativePath(project.testDir, file);
  const chosen = declared.filter((test) => {
    const text = [project.name, fileOf(test), ...test.titles, ...test.tags].filter(Boolean).join(' ');
    const matches = (expression: RegExp): boolean => text.search(expression) >= 0;
    const wanted = [project.grep, [selection.grep ?? []].flat()].every((any) => any.length === 0 || any.some(matches));
    const unwanted = [project.grepInvert, selection.grepInvert ?? []].flat().some(matches);
    return wanted && !unwanted && isOnFilteredLine(test, selection.filters);
  });
  return Array.from({ length: project.repeatEach }).flatMap((_, repeatEachIndex) =>
    chosen.map((test) => {
      const identity = JSON.stringify([project.name, fileOf(test), test.titles, repeatEachIndex]);
      const id = createHash('sha1').update(identity).digest('hex').slice(0, ID_LENGTH);
      return { ...test, id, project, repeatEachIndex, results: [] };
    }),
  );
}

function isOnFilteredLine(test: DeclaredTest, filters: FileFilter[]): boolean {
  const lines = test.path.map(({ location }) => location.line);
  return (
    filters.length === 0 || filters.some(({ matches, line }) => matches(test.file) && (!line || lines.includes(line)))
  );
}

const marksOf = ({ file, path: places }: TestCase) =>
  places.filter(({ only }) => only).map(({ key, location }) => ({ id: `${key} ${file}`, location }));

/** Where anything is marked `only`, that. A mark inside a marked group narrows it further. */
export function focus(tests: TestCase[]): TestCase[] {
  const marked = tests.filter((test) => marksOf(test).length > 0);
  const narrowed = new Set(marked.flatMap((test) => marksOf(test).slice(0, -1)).map(({ id }) => id));
  return marked.length === 0 ? tests : marked.filter((test) => !narrowed.has(marksOf(test).at(-1)?.id ?? ''));
}

export function forbiddenMarks(tests: TestCase[]): TestError[] {
  const marks = new Map(tests.flatMap(marksOf).map(({ id, location }) => [id, location]));
  const message =
    '".only" is not allowed under --forbid-only or forbidOnly, since it keeps all other tests from running.';
  return [...marks.values()].map((location) => ({ message, location }));
}
