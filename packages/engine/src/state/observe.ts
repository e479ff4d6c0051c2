/** Reads an app for a state. */

import { type Facet, flatten, type LiveElement, needsOf, parseSelector, TreeIndex } from '@paneproof/model';
import {
  type AppIdentity,
  type AppState,
  allShown,
  type Compared,
  checkSameProgram,
  checkSameWindows,
  describeApp,
  type ReadingOptions,
  type Survey,
  type Unverifiable,
} from '@paneproof/state';
import type { Call } from '../calls/call.js';
import { NotYet, retry } from '../calls/retry.js';
import type { AppContext } from '../context.js';
import { assertHasTree } from '../lookup.js';
import { matchInTime } from '../time-limit.js';
import { readStateRows } from './all-rows.js';
import { identify, isOwn } from './identity.js';
import { findPages } from './tab-pages.js';

/** A large container's selection is read up to this many rows. */
const MOST_SELECTED_ROWS = 2000;

export interface Observation extends Compared {
  unverifiable: Unverifiable[];
  /** What was read, with hidden elements and the pages of all tabs. */
  root: LiveElement;
}

/** Reads the app as the state was read. Throws `INVALID_ARGUMENT` if that is another app's. */
export async function observeFor(call: Call, app: AppContext, state: AppState): Promise<Observation> {
  if (isOwn(app, state)) return observe(call, app, state.options);
  const now = await observe(call, app, state.options, (identity) => checkSameProgram(state, identity));
  checkSameWindows(state, now.windows);
  return now;
}

/** `check` may refuse the app before any tab is visited. */
export function observe(
  call: Call,
  app: AppContext,
  options: ReadingOptions,
  check?: (identity: AppIdentity) => void,
): Promise<Observation> {
  const ignore = options.ignore.map((text) => parseSelector(text));
  const facets = [...new Set<Facet>(['values', ...ignore.flatMap((selector) => needsOf(selector).facets)])];
  const ignoredIn = (root: LiveElement): string[] => {
    if (ignore.length === 0) return [];
    const index = new TreeIndex(allShown(root));
    return ignore.flatMap((selector) => matchInTime(call, selector, index).flatMap(flatten)).map(({ key }) => key);
  };

  return retry(call, async () => {
    const [ignored, selectedRows] = [new Set<string>(), new Map<string, number[]>()];
    const allRows = new Map<string, LiveElement[]>();
    const read = async (): Promise<LiveElement> => {
      await app.driver.sync(call.signal);
      const root = await app.driver.read({ facets, hidden: true }, call.signal);
      app.passwords.see(root);
      for (const key of ignoredIn(root)) ignored.add(key);
      for (const container of flatten(root).filter(({ truncated }) => truncated)) {
        const rows = await app.driver.selectedRows(container.key, MOST_SELECTED_ROWS, call.signal);
        if (rows && !app.actionCounts.selectsCells.has(container.key)) selectedRows.set(container.key, rows);
        const all = allRows.get(container.key) ?? (await readStateRows(call, app, container, ignored));
        if (all) allRows.set(container.key, all);
      }
      return root;
    };
    const root = await read();
    const [oldest] = root.children.filter(({ window }) => window && window.kind !== 'popup');
    if (!oldest) throw new NotYet(`${app.name} shows no window`);
    assertHasTree(app, root);
    const identity = await identify(call, app, oldest);
    check?.(identity);

    const pages = await findPages(call, app, root, { read: options.visitTabs ? read : undefined, ignored });
    const survey: Survey = {
      root,
      ...pages,
      selectedRows,
      allRows,
      ignored,
      typed: app.passwords.typed,
      used: app.actionCounts,
    };
    return { app: identity, options, root, actions: survey.used.commands, ...describeApp(survey, options) };
  });
}
