import { Rule, TEXT_DETAIL } from '@paneproof/engine';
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
import { type Claim, type MatcherOptions, matcher, NO_MATCH, ofElement } from './assert.js';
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

type Options<Name extends string = never> = MatcherOptions & { [name in Name]?: boolean };

/** An option with the flag's own name, as in `{ enabled: false }`, turns the claim round. */
function flagClaim(name: string, flag: Flag, options: MatcherOptions | undefined, wanted = true): Claim {
  const judge = ofElement((element) => {
    const is = flag.test(element);
    return { holds: is === wanted, received: is ? flag.yes : flag.no };
  });
  return { name, options, rules: { [flag.yes]: Rule.boolean }, expected: wanted ? flag.yes : flag.no, judge };
}

function shownClaim(name: string, options: MatcherOptions | undefined, wanted = true): Claim {
  const judge: Claim['judge'] = ([element]) => {
    const shown = element !== undefined && !hasState(element, 'hidden');
    return { holds: shown === wanted, received: shown ? 'visible' : element ? 'hidden' : NO_MATCH };
  };
  return { name, options, rules: { visible: Rule.boolean }, expected: wanted ? 'visible' : 'hidden', judge };
}

const CONTAINERS = new Set(['generic', 'group', 'tabpanel', 'toolbar', 'region', 'document', 'window', 'dialog']);

export const stateMatchers = {
  /** The element is there and not hidden. One that is scrolled away is visible; see `toBeInViewport`. */
  toBeVisible: matcher((options?: Options<'visible'>) => shownClaim('toBeVisible', options, options?.visible)),

  /** The element is hidden, or is not there. */
  toBeHidden: matcher((options?: MatcherOptions) => shownClaim('toBeHidden', options, false)),

  /** The element is enabled. */
  toBeEnabled: matcher((options?: Options<'enabled'>) => flagClaim('toBeEnabled', ENABLED, options, options?.enabled)),

  /** The element is disabled. */
  toBeDisabled: matcher((options?: MatcherOptions) => flagClaim('toBeDisabled', ENABLED, options, false)),

  /** The element takes input: it is enabled and not read-only. */
  toBeEditable: matcher((options?: Options<'editable'>) =>
    flagClaim('toBeEditable', EDITABLE, options, options?.editable),
  ),

  /** The element has the keyboard; for a window, it is the active one. */
  toBeFocused: matcher((options?: MatcherOptions) => flagClaim('toBeFocused', FOCUSED, options)),

  /** The item, row, cell or tab is selected. */
  toBeSelected: matcher((options?: Options<'selected'>) =>
    flagClaim('toBeSelected', SELECTED, options, options?.selected),
  ),

  /** The tree item, combo box, menu item or expander is open. */
  toBeExpanded: matcher((options?: Options<'expanded'>) =>
    flagClaim('toBeExpanded', EXPANDED, options, options?.expanded),
  ),

  /** The check box or radio button is checked, or the toggle button pressed. */
  toBeChecked: matcher((options?: Options<'checked' | 'indeterminate'>) => {
    const expected = options?.indeterminate ? 'mixed' : (options?.checked ?? true) ? 'checked' : 'unchecked';
    return {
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
    };
  }),

  /** The field has no value, the list or table no rows, or anything else no text. */
  toBeEmpty: matcher((options?: MatcherOptions) => ({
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
  })),

  /** Some of the element, or at least `ratio` of it, is not scrolled away. */
  toBeInViewport: matcher((options?: MatcherOptions & { ratio?: number }) => {
    const least = options?.ratio ?? 0;
    return {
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
    };
  }),
};

function percent(ratio: number): string {
  return `${Math.floor(ratio * 100)}%`;
}
