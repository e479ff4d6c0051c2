import { type Locator, Rule, TEXT_DETAIL } from '@paneproof/engine';
import {
  assertCheckable,
  CONTAINER_ROLES,
  hasState,
  isChecked,
  isEditable,
  isEnabled,
  isField,
  type LiveElement,
  readableTextOf,
  readExpanded,
  readFocused,
  readSelected,
  rowCountOf,
  visiblePart,
} from '@paneproof/model';
import { assert, type MatcherContext, type MatcherOptions, type MatcherResult, NO_MATCH, ofElement } from './assert.js';
import { quote } from './expected-text.js';

/** A state that an element is in or not, with the words for both. */
interface Flag {
  yes: string;
  no: string;
  test(element: LiveElement): boolean;
}

const ENABLED: Flag = { yes: 'enabled', no: 'disabled', test: isEnabled };
const EDITABLE: Flag = { yes: 'editable', no: 'not editable', test: isEditable };
const SELECTED: Flag = { yes: 'selected', no: 'not selected', test: readSelected };
const EXPANDED: Flag = { yes: 'expanded', no: 'not expanded', test: readExpanded };
const FOCUSED: Flag = { yes: 'focused', no: 'not focused', test: readFocused };

/** An option with the flag's own name, as in `{ enabled: false }`, turns the claim round. */
function assertFlag(
  context: MatcherContext,
  subject: unknown,
  name: string,
  flag: Flag,
  options: MatcherOptions | undefined,
  wanted = true,
) {
  return assert(context, subject, {
    name,
    options,
    rules: { [flag.yes]: Rule.boolean },
    expected: wanted ? flag.yes : flag.no,
    judge: ofElement((element) => {
      const is = flag.test(element);
      return { holds: is === wanted, received: is ? flag.yes : flag.no };
    }),
  });
}

function assertShown(
  context: MatcherContext,
  subject: unknown,
  name: string,
  options: MatcherOptions | undefined,
  wanted: boolean,
) {
  return assert(context, subject, {
    name,
    options,
    rules: { visible: Rule.boolean },
    expected: wanted ? 'visible' : 'hidden',
    judge: ([element]) => {
      const shown = element !== undefined && !hasState(element, 'hidden');
      return { holds: shown === wanted, received: shown ? 'visible' : element ? 'hidden' : NO_MATCH };
    },
  });
}

const CONTAINERS = new Set(['generic', 'group', 'tabpanel', 'toolbar', 'region', 'document', 'window', 'dialog']);

export const stateMatchers = {
  /** The element is there and not hidden. One that is scrolled away is visible; see `toBeInViewport`. */
  toBeVisible(
    this: MatcherContext,
    locator: Locator,
    options?: MatcherOptions & { visible?: boolean },
  ): Promise<MatcherResult> {
    return assertShown(this, locator, 'toBeVisible', options, options?.visible ?? true);
  },

  /** The element is hidden, or is not there. */
  toBeHidden(this: MatcherContext, locator: Locator, options?: MatcherOptions): Promise<MatcherResult> {
    return assertShown(this, locator, 'toBeHidden', options, false);
  },

  /** The element is enabled. */
  toBeEnabled(
    this: MatcherContext,
    locator: Locator,
    options?: MatcherOptions & { enabled?: boolean },
  ): Promise<MatcherResult> {
    return assertFlag(this, locator, 'toBeEnabled', ENABLED, options, options?.enabled);
  },

  /** The element is disabled. */
  toBeDisabled(this: MatcherContext, locator: Locator, options?: MatcherOptions): Promise<MatcherResult> {
    return assertFlag(this, locator, 'toBeDisabled', ENABLED, options, false);
  },

  /** The element takes input: it is enabled and not read-only. */
  toBeEditable(
    this: MatcherContext,
    locator: Locator,
    options?: MatcherOptions & { editable?: boolean },
  ): Promise<MatcherResult> {
    return assertFlag(this, locator, 'toBeEditable', EDITABLE, options, options?.editable);
  },

  /** The element has the keyboard; for a window, it is the active one. */
  toBeFocused(this: MatcherContext, locator: Locator, options?: MatcherOptions): Promise<MatcherResult> {
    return assertFlag(this, locator, 'toBeFocused', FOCUSED, options);
  },

  /** The item, row, cell or tab is selected. */
  toBeSelected(
    this: MatcherContext,
    locator: Locator,
    options?: MatcherOptions & { selected?: boolean },
  ): Promise<MatcherResult> {
    return assertFlag(this, locator, 'toBeSelected', SELECTED, options, options?.selected);
  },

  /** The tree item, combo box, menu item or expander is open. */
  toBeExpanded(
    this: MatcherContext,
    locator: Locator,
    options?: MatcherOptions & { expanded?: boolean },
  ): Promise<MatcherResult> {
    return assertFlag(this, locator, 'toBeExpanded', EXPANDED, options, options?.expanded);
  },

  /** The check box or radio button is checked, or the toggle button pressed. */
  toBeChecked(
    this: MatcherContext,
    locator: Locator,
    options?: MatcherOptions & { checked?: boolean; indeterminate?: boolean },
  ): Promise<MatcherResult> {
    const expected = options?.indeterminate ? 'mixed' : (options?.checked ?? true) ? 'checked' : 'unchecked';
    return assert(this, locator, {
      name: 'toBeChecked',
      options,
      rules: { checked: Rule.boolean, indeterminate: Rule.boolean },
      detail: { facets: ['actions'] },
      expected,
      judge: ofElement((element) => {
        assertCheckable(element);
        const received = hasState(element, 'mixed') ? 'mixed' : isChecked(element) ? 'checked' : 'unchecked';
        return { holds: received === expected, received };
      }),
    });
  },

  /** The field has no value, the list or table no rows, or anything else no text. */
  toBeEmpty(this: MatcherContext, locator: Locator, options?: MatcherOptions): Promise<MatcherResult> {
    return assert(this, locator, {
      name: 'toBeEmpty',
      options,
      detail: { ...TEXT_DETAIL, whole: false },
      expected: 'empty',
      judge: ofElement((element) => {
        if (CONTAINER_ROLES.includes(element.role))
          return { holds: rowCountOf(element) === 0, received: `${rowCountOf(element)} rows` };
        // A container's name is not its content.
        const text = readableTextOf(CONTAINERS.has(element.role) ? { ...element, name: '' } : element);
        return { holds: (isField(element.role) ? text : text.trim()) === '', received: quote(text) };
      }),
    });
  },

  /** Some of the element, or at least `ratio` of it, is not scrolled away. */
  toBeInViewport(
    this: MatcherContext,
    locator: Locator,
    options?: MatcherOptions & { ratio?: number },
  ): Promise<MatcherResult> {
    const least = options?.ratio ?? 0;
    return assert(this, locator, {
      name: 'toBeInViewport',
      options,
      rules: { ratio: Rule.ratio },
      detail: { facets: ['bounds'] },
      expected: least ? `at least ${percent(least)} in the viewport` : 'in the viewport',
      judge: ([element]) => {
        if (!element) return { holds: false, received: NO_MATCH };
        const [whole, part] = [element.bounds, visiblePart(element)];
        const ratio = whole && part ? (part.width * part.height) / (whole.width * whole.height) : 0;
        return { holds: ratio > 0 && ratio >= least, received: `${percent(ratio)} in the viewport` };
      },
    });
  },
};

function percent(ratio: number): string {
  return `${Math.floor(ratio * 100)}%`;
}
