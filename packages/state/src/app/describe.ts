/** From a live tree to what a state holds. */

import {
  flatten,
  hasState,
  isField,
  isMenuItem,
  isTooltip,
  type LiveElement,
  type NativeWindow,
  Suggester,
  TreeIndex,
} from '@paneproof/model';
import { describeContent, expansionOf } from './describe-content.js';
import { isDisplay, mayBeChecked } from './kinds.js';
import type { ControlState, Page, Unverifiable, WindowState } from './schema.js';
import type { Survey } from './survey.js';
import { allShown, areRowsIgnored, isContainer, isItem, itemsIn } from './tree-parts.js';

export interface Description {
  windows: WindowState[];
  unverifiable: Unverifiable[];
}

export const CLOSED_MENU = 'its menu is not in the tree while it is closed';

/** Where an element stands. */
interface Surroundings {
  within: string[];
  /** The key of the tab whose page it is on. */
  tab?: string;
  /** Whether the pane right around it has a scroll position. */
  scrolls: boolean;
}

/**
 * With `strict`, what only the app can set is recorded too. Each `target` is worked out when it is asked for: that takes
 * as long as the read itself, and a comparison needs few.
 */
export function describeApp(survey: Survey, { strict }: { strict: boolean }): Description {
  const describer = new Describer(survey, strict);
  const windows = survey.root.children.flatMap((element) => {
    const isLeftOut = isTooltip(element) || survey.ignored.has(element.key);
    return element.window && !isLeftOut ? [describer.window(element, element.window)] : [];
  });
  return { windows, unverifiable: describer.unverifiable };
}

class Describer {
  readonly unverifiable: Unverifiable[] = [];
  readonly #survey: Survey;
  readonly #strict: boolean;
  readonly #targetOf: (element: LiveElement) => string;
  #found: { control: ControlState; element: LiveElement; tab: string | undefined }[] = [];
  #lastText: string | undefined;

  constructor(survey: Survey, strict: boolean) {
    this.#survey = survey;
    this.#strict = strict;
    this.#targetOf = targetsIn(survey.root);
  }

  window(element: LiveElement, { kind, state, bounds, active }: NativeWindow): WindowState {
    const target = this.#targetOf(element);
    this.#found = [];
    this.#lastText = undefined;
    if (kind !== 'popup') {
      if (element.opaque) this.unverifiable.push({ target, reason: 'it shows no accessibility tree' });
      for (const child of element.children) this.#visit(child, { within: [], scrolls: false });
    }
    const pages = new Map<string | undefined, Page>();
    for (const [control, found] of this.#found.entries()) {
      if (found.element.role !== 'tablist') continue;
      for (const [item, tab] of itemsIn(found.element).entries()) pages.set(tab.key, { control, item });
    }
    const controls = this.#found.map(({ control, tab }) => Object.assign(control, { page: pages.get(tab) }));
    return { target, key: element.key, title: element.name, kind, state, bounds, active, controls };
  }

  #visit(element: LiveElement, around: Surroundings): void {
    const { role, name, key } = element;
    if (this.#survey.ignored.has(key) || role === 'titlebar' || role === 'scrollbar') return;
    const here = { ...around, tab: this.#survey.pages.get(key) ?? around.tab };
    if (this.#isRecorded(element)) this.#found.push({ control: this.#control(element, here), element, tab: here.tab });
    this.#noteBlindSpots(element);
    if (role === 'text' && name) this.#lastText = name;
    // What stands in a large container comes and goes as it scrolls.
    if (isField(role) || element.truncated) return;

    const isLandmark = name !== '' && role !== 'tabpanel' && role !== 'tab';
    const inside = { ...here, within: isLandmark ? [...here.within, name] : here.within, scrolls: !!element.scroll };
    for (const child of element.children) {
      // An item's or button's text is its name already.
      if (!isDisplay(child) || !(isItem(element) || role === 'button')) this.#visit(child, inside);
    }
  }

  #isRecorded(element: LiveElement): boolean {
    if (isItem(element) || element.role === 'cell') return false;
    if (isMenuItem(element)) return expansionOf(element) === undefined;
    if (isField(element.role) || mayBeChecked(element) || isContainer(element) || element.role === 'link') return true;
    return element.scroll !== undefined || expansionOf(element) !== undefined || (this.#strict && isDisplay(element));
  }

  #control(element: LiveElement, { within, scrolls }: Surroundings): ControlState {
    const { role, name, key, scroll } = element;
    // Scrolling the first thing in a pane scrolls the pane, and says more to a reader than a position among panes.
    const firstNamed = role === 'generic' && !name ? flatten(element).find((each) => each.name) : undefined;
    const control: ControlState = this.#withTarget(firstNamed ?? element, { key, role, name, within });
    if (scroll) control.scroll = { x: clamp(scroll.x), y: clamp(scroll.y) };
    if (!name) control.near = firstNamed?.name ?? this.#lastText;
    for (const state of ['hidden', 'disabled', 'readonly'] as const)
      if (hasState(element, state)) control[state] = true;
    if (hasFocus(element)) control.focused = true;
    if (role === 'textbox' && !element.singleLine) control.multiline = true;

    const { typed, used, allRows, ignored } = this.#survey;
    if (element.truncated && !allRows.has(key) && !areRowsIgnored(element, ignored)) control.actions = used.commands;
    if (hasUnknownValue(element)) control.actions = used.commands;
    if (isPassword(element, this.#survey)) {
      control.typed = typed.get(key) ?? 0;
      if ((element.passwordLength ?? element.value?.length) === 0) control.empty = true;
      else control.actions = used.commands + used.moves;
    } else if (isField(role)) Object.assign(control, { value: element.value ?? '', number: element.range?.now });
    else if (isDisplay(element)) control.number = element.range?.now;
    else if (isContainer(element)) control.content = describeContent(element, this.#survey, scrolls || !!scroll);
    else if (expansionOf(element) !== undefined) control.expanded = expansionOf(element);
    else if (mayBeChecked(element)) control.checked = checkedOf(element);
    return control;
  }

  #noteBlindSpots(element: LiveElement): void {
    const reason = blindSpotOf(element, this.#survey);
    if (reason) this.unverifiable.push(this.#withTarget(element, { reason }));
  }

  #withTarget<T>(element: LiveElement, rest: T): T & { target: string } {
    const targetOf = this.#targetOf;
    return {
      get target() {
        return targetOf(element);
      },
      ...rest,
    };
  }
}

function isPassword(element: LiveElement, { typed }: Survey): boolean {
  return hasState(element, 'password') || typed.has(element.key);
}

function hasUnknownValue(element: LiveElement): boolean {
  return element.role === 'combobox' && element.value === undefined && !hasState(element, 'password');
}

function blindSpotOf(element: LiveElement, survey: Survey): string | undefined {
  const { unreadTabs, selectedRows, allRows } = survey;
  if (isPassword(element, survey)) return 'a password is never read';
  if (hasUnknownValue(element)) return 'it does not tell what it shows';
  if (unreadTabs.has(element.key)) return 'its page is not in the tree, and was not visited';
  if (element.truncated && !allRows.has(element.key))
    return `it is large, so of its rows out of view only the number${selectedRows.has(element.key) ? ' and the selection are' : ' is'} read`;
  const isClosedMenu = isMenuItem(element) && hasState(element, 'collapsed') && flatten(element).length === 1;
  return isClosedMenu && !hasState(element, 'hidden') ? CLOSED_MENU : undefined;
}

function checkedOf(element: LiveElement): boolean | 'mixed' {
  return hasState(element, 'mixed') ? 'mixed' : hasState(element, 'checked') || hasState(element, 'pressed');
}

/** The focus of a field's inner parts, or of a container's items, is the control's. */
function hasFocus(element: LiveElement): boolean {
  const parts = isField(element.role)
    ? flatten(element)
    : isContainer(element)
      ? itemsIn(element).flatMap(flatten)
      : [];
  return [element, ...parts].some((each) => hasState(each, 'focused'));
}

/** A hidden element is named as it would be if all were shown, so that its selector does not depend on the tab. */
function targetsIn(root: LiveElement): (element: LiveElement) => string {
  const asItIs = new Suggester(new TreeIndex(root));
  let ifShown: { suggester: Suggester<LiveElement>; twins: Map<string, LiveElement> } | undefined;
  return (element) => {
    if (!hasState(element, 'hidden')) return asItIs.suggest(element);
    if (!ifShown) {
      const copy = allShown(root);
      const twins = new Map(flatten(copy).map((twin) => [twin.key, twin]));
      ifShown = { suggester: new Suggester(new TreeIndex(copy)), twins };
    }
    return ifShown.suggester.suggest(ifShown.twins.get(element.key) ?? element);
  };
}

/** A pane that is being resized may report a position past its end. */
function clamp(share: number): number {
  return Math.min(1, Math.max(0, share));
}
