/** The groups and tests of a file, and the group that declarations go to while the file loads. */
import type { Location } from '@paneproof/engine';
import { invalid } from '@paneproof/model';
import type { Callable } from '../fixtures/parameters.js';
import type { Layer } from '../fixtures/pool.js';
import type { Annotation, Place } from '../results.js';
import type { GroupOptions } from './types.js';

export type HookKind = 'beforeAll' | 'afterAll' | 'beforeEach' | 'afterEach';
export type ModifierKind = 'skip' | 'fixme' | 'fail' | 'slow';

/** What tests and groups have in common. */
export interface Declaration extends Place {
  /** Empty for a file, and for a group without one. */
  title: string;
  only: boolean;
  tags: string[];
  annotations: Annotation[];
}

export interface Group extends Declaration {
  options: GroupOptions;
  uses: Layer[];
  hooks: (Callable & { kind: HookKind })[];
  /** Those whose condition needs fixtures. */
  modifiers: (Callable & { kind: ModifierKind; description: string | undefined })[];
}

export interface Test extends Declaration {
  /** From the file inwards. */
  groups: Group[];
  body: Callable;
  layers: readonly Layer[];
}

interface Loading {
  groups: Group[];
  tests: Test[];
  nextKey: number;
}

let loading: Loading | undefined;

/** The tests that `load` declares. */
export async function gatherTests(file: string, load: () => Promise<unknown>): Promise<Test[]> {
  const tests: Test[] = [];
  loading = { groups: [], tests, nextKey: 0 };
  try {
    loading.groups.push(newGroup({ ...untitled({ file, line: 0, column: 0 }), key: loading.nextKey++ }));
    await load();
    return tests;
  } finally {
    loading = undefined;
  }
}

export const isLoading = (): boolean => loading !== undefined;

/** The innermost group that is being declared. `api` is for the error if there is none. */
export function currentGroup(api: string): Group {
  const group = loading?.groups.at(-1);
  if (group) return group;
  throw invalid(
    [
      `${api}() can be called only while "paneproof test" loads a test file. Look for:`,
      '- a call inside a test, a hook or a config file',
      '- another runner: under Playwright Test, import from "paneproof/playwright"',
      '- two copies of paneproof in node_modules',
    ].join('\n'),
  );
}

export function addTest(test: Omit<Test, 'key' | 'groups'>): void {
  currentGroup('test');
  loading?.tests.push({ ...test, key: loading.nextKey++, groups: [...loading.groups] });
}

export function addGroup(declaration: Omit<Declaration, 'key'>, declareContents: () => void): void {
  currentGroup('test.describe');
  loading?.groups.push(newGroup({ ...declaration, key: loading.nextKey++ }));
  try {
    declareContents();
  } finally {
    loading?.groups.pop();
  }
}

export function untitled(location: Location): Omit<Declaration, 'key'> {
  return { title: '', location, only: false, tags: [], annotations: [] };
}

function newGroup(declaration: Declaration): Group {
  return { ...declaration, options: {}, uses: [], hooks: [], modifiers: [] };
}
