/** Visits what UI Automation shows only after a visit: the page of each tab, and the choice of a WPF combo box. */

import { flatten, hasState, type LiveElement, PaneproofError, TreeIndex } from '@paneproof/model';
import { isItem, itemsIn, pagesOf, type Survey } from '@paneproof/state';
import { focusRefusal } from '../actions/delivery.js';
import { focus } from '../actions/focus.js';
import { select, setExpanded } from '../actions/states.js';
import type { Call } from '../calls/call.js';
import type { AppContext } from '../context.js';
import { hasOpenPopup, refresh } from '../lookup.js';
import { TIMEOUTS } from '../timeouts.js';
import { innerCall } from './inner-call.js';
import { findAgain, findShown, whyUnusable } from './reach.js';

type Pages = Pick<Survey, 'pages' | 'unreadTabs'>;

interface ExploreOptions {
  /** Reads the app as it is; absent if no tab may be visited. */
  read: (() => Promise<LiveElement>) | undefined;
  ignored: ReadonlySet<string>;
}

/** Pages that only a visit showed are added to `root`. The current tabs and the focus end up as they were. */
export async function findPages(
  call: Call,
  app: AppContext,
  root: LiveElement,
  options: ExploreOptions,
): Promise<Pages> {
  const explorer = new Explorer(call, app, options);
  const focused = root.children
    .filter(({ window }) => window?.active)
    .flatMap(flatten)
    .findLast((each) => hasState(each, 'focused'));
  await explorer.explore(root, [root]);
  if (explorer.hasVisited && focused && !focusRefusal(call)) {
    // If this fails, a comparison shows that the focus has moved.
    await explorer.attempt((inner) => focus(inner, findAgain(inner, app, focused)));
  }
  return { pages: explorer.pages, unreadTabs: explorer.unreadTabs };
}

class Explorer {
  readonly pages = new Map<string, string>();
  readonly unreadTabs = new Set<string>();
  hasVisited = false;

  constructor(
    readonly call: Call,
    readonly app: AppContext,
    readonly options: ExploreOptions,
  ) {}

  /** Deals with each tab list in these parts of one read. */
  async explore(view: LiveElement, parts: LiveElement[]): Promise<void> {
    const index = new TreeIndex(view);
    const shown = shownIn(view);
    const elements = parts.flatMap(flatten).filter(({ key }) => !this.options.ignored.has(key));
    const mayUse = (element: LiveElement): boolean =>
      this.options.read !== undefined && !hasOpenPopup(view) && !whyUnusable({ app: this.app, element, index });
    for (const box of elements.filter((each) => each.tellsValueOnceOpened && mayUse(each))) await this.#open(box);
    for (const tablist of elements.filter(({ role }) => role === 'tablist')) {
      const known = pagesOf(tablist, index.ancestors(tablist)[0] ?? view);
      for (const [tab, page] of known ?? []) this.pages.set(page.key, tab.key);
      if (known) continue;

      const tabs = itemsIn(tablist);
      const current = tabs.find((tab) => hasState(tab, 'selected'));
      const others = tabs.filter((tab) => tab !== current);
      for (const tab of others) this.unreadTabs.add(tab.key);
      if (!current || others.length === 0 || !mayUse(current)) continue;
      try {
        for (const tab of others) if (!hasState(tab, 'disabled')) await this.#visit(tab, current, view, shown);
      } finally {
        await select(this.call, findAgain(this.call, this.app, current));
      }
    }
  }

  /** False if the app would not have it. */
  attempt(action: (call: Call) => Promise<void>): Promise<boolean> {
    return innerCall(this.call, { timeout: TIMEOUTS.oneControl, waitingFor: 'a tab' }, action).then(
      () => true,
      (error: unknown) => (error instanceof PaneproofError ? false : Promise.reject(error)),
    );
  }

  async #open(box: LiveElement): Promise<void> {
    const { call, app } = this;
    this.hasVisited = true;
    await this.attempt(async (inner) => {
      await setExpanded(inner, findAgain(inner, app, box), true);
      box.value = (await refresh(inner, { app, element: box }, { facets: ['values'] })).value;
    });
    await setExpanded(call, findShown(call, app, box), false);
  }

  async #visit(tab: LiveElement, current: LiveElement, view: LiveElement, shown: Set<string>): Promise<void> {
    this.hasVisited = true;
    const there =
      (await this.attempt((inner) => select(inner, findAgain(inner, this.app, tab)))) && (await this.options.read?.());
    if (!there) return;
    this.unreadTabs.delete(tab.key);
    const shownThere = shownIn(there);
    for (const [, left] of outermost(view, ({ key }) => shown.has(key) && !shownThere.has(key)))
      this.pages.set(left.key, current.key);

    const come = outermost(there, ({ key }) => shownThere.has(key) && !shown.has(key));
    await this.explore(
      there,
      come.map(([, element]) => element),
    );
    const known = new Map(flatten(view).map((element) => [element.key, element]));
    for (const [parent, element] of come) {
      this.pages.set(element.key, tab.key);
      // Some toolkits move the focus into the page, and that is the visit's doing.
      for (const each of flatten(element)) each.states = each.states.filter((state) => state !== 'focused');
      if (!known.has(element.key)) known.get(parent.key)?.children.push(element);
    }
  }
}

function shownIn(root: LiveElement): Set<string> {
  return new Set(flatten(root).flatMap((element) => (hasState(element, 'hidden') ? [] : [element.key])));
}

/** With their parents. Windows are not on a page, and neither are the items of a list that all pages share. */
function outermost(root: LiveElement, fits: (element: LiveElement) => boolean): [LiveElement, LiveElement][] {
  const inside = (parent: LiveElement): [LiveElement, LiveElement][] =>
    parent.children.flatMap((child) => (fits(child) ? (isItem(child) ? [] : [[parent, child]]) : inside(child)));
  return root.children.flatMap(inside);
}
