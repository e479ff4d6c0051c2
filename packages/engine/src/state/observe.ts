/** Reads an app for a state. */
import {
  type Facet,
  flatten,
  type LiveElement,
  matchSelector,
  needsOf,
  parseSelector,
  type ReadingOptions,
  TreeIndex,
  type Unverifiable,
} from '@paneproof/model';
import { allShown, type Compared, describeApp, type Survey } from '@paneproof/state';
import type { Call } from '../calls/call.js';
import { NotYet, retry } from '../calls/retry.js';
import type { AppContext } from '../context.js';
import { assertHasTree } from '../lookup.js';
import { identify } from './identity.js';
import { findPages } from './tab-pages.js';

/** A large container's selection is read up to this many rows. */
const MOST_SELECTED_ROWS = 2000;

export interface Observation extends Compared {
  unverifiable: Unverifiable[];
  /** What was read, with hidden elements and the pages of all tabs. */
  root: LiveElement;
}

export function observe(call: Call, app: AppContext, options: ReadingOptions): Promise<Observation> {
  const ignore = options.ignore.map((text) => parseSelector(text));
  const facets = [...new Set<Facet>(['values', ...ignore.flatMap((selector) => needsOf(selector).facets)])];
  const ignoredIn = (root: LiveElement): string[] => {
    const index = ignore.length > 0 ? new TreeIndex(allShown(root)) : undefined;
    return ignore
      .flatMap((selector) => (index ? matchSelector(selector, index).flatMap(flatten) : []))
      .map(({ key }) => key);
  };

  return retry(call, async () => {
    const [ignored, selectedRows] = [new Set<string>(), new Map<string, number[]>()];
    const read = async (): Promise<LiveElement> => {
      await app.driver.sync(call.signal);
      const root = await app.driver.read({ facets, hidden: true }, call.signal);
      for (const key of ignoredIn(root)) ignored.add(key);
      for (const container of flatten(root).filter(({ truncated }) => truncated)) {
        const rows = await app.driver.selectedRows(container, MOST_SELECTED_ROWS, call.signal);
        if (rows) selectedRows.set(container.key, rows);
      }
      return root;
    };
    const root = await read();
    const [oldest] = root.children.filter(({ window }) => window && window.kind !== 'popup');
    if (!oldest) throw new NotYet(`${app.name} shows no window`);
    assertHasTree(app, root);

    const pages = await findPages(call, app, root, { read: options.visitTabs ? read : undefined, ignored });
    const survey: Survey = { root, ...pages, selectedRows, ignored, typed: app.filledPasswords };
    return { app: await identify(call, app, oldest), options, root, ...describeApp(survey, options) };
  });
}
