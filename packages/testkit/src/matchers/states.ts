import { Rule, TEXT_DETAIL } from '@paneproof/engine';
import {
  areaOf,
  assertStateKnown,
  CHECK_DETAIL,
  CONTAINER_ROLES,
  checkBoxOf,
  hasState,
  invalid,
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

const VISIBLE: Flag = { yes: 'visible', no: 'hidden', test: (element) => !hasState(element, 'hidden') };
const ENABLED: Flag = { yes: 'enabled', no: 'disabled', test: isEnabled };
const EDITABLE: Flag = { yes: 'editable', no: 'not editable', test: isEditable };
const SELECTED: Flag = { yes: 'selected', no: 'not selected', test: readSelected };
const EXPANDED: Flag = { yes: 'expanded', no: 'not expanded', test: readExpanded };
const FOCUSED: Flag = { yes: 'focused', no: 'not focused', test: readFocused };

type Options<Name extends string = never> = MatcherOptions & { [name in Name]?: boolean };

/** An option with the flag's own name, as in `{ enabled: false }`, turns the claim round, unless `fixed` decides it. */
function flagClaim(name: string, flag: Flag, options: MatcherOptions | undefined, fixed?: boolean): Claim {
  const wanted = fixed ?? Reflect.get(Object(options), flag.yes) ?? true;
  const judge = ofElement((element) => {
    const is = flag.test(element);
    return { holds: is === wanted, received: is ? flag.yes : flag.no };
  });
  const rules = fixed === undefined ? { [flag.yes]: Rule.boolean } : {};
  return { name, options, rules, expected: wanted ? flag.yes : flag.no, judge };
}

/** What is not there is hidden. */
function shownClaim(name: string, options: Options<'visible'> | undefined, fixed?: boolean): Claim {
  const claim = flagClaim(name, VISIBLE, options, fixed);
  const ofNone = { holds: claim.expected === VISIBLE.no, received: NO_MATCH };
  return { ...claim, judge: (elements) => (elements.length > 0 ? claim.judge(elements) : ofNone) };
}

const CONTAINERS = new Set(['generic', 'group', 'tabpanel', 'toolbar', 'region', 'document', 'window', 'dialog']);

export const stateMatchers = {
  /** The element is there and not hidden. One that is scrolled away is visible; see `toBeInViewport`. */
  toBeVisible: matcher((options?: Options<'visible'>) => shownClaim('toBeVisible', options)),

  /** The element is hidden, or is not there. */
  toBeHidden: matcher((options?: MatcherOptions) => shownClaim('toBeHidden', options, false)),

  /** The element is enabled. */
  toBeEnabled: matcher((options?: Options<'enabled'>) => flagClaim('toBeEnabled', ENABLED, options)),

  /** The element is disabled. */
  toBeDisabled: matcher((options?: MatcherOptions) => flagClaim('toBeDisabled', ENABLED, options, false)),

  /** The element takes input: it is enabled and not read-only. */
  toBeEditable: matcher((options?: Options<'editable'>) => flagClaim('toBeEditable', EDITABLE, options)),

  /** The element has the keyboard; for a window, it is the active one. */
  toBeFocused: matcher((options?: MatcherOptions) => flagClaim('toBeFocused', FOCUSED, options, true)),

  /** The item, row, cell or tab is selected. */
  toBeSelected: matcher((options?: Options<'selected'>) => flagClaim('toBeSelected', SELECTED, options)),

  /** The tree item, combo box, menu item or expander is open. */
  toBeExpanded: matcher((options?: Options<'expanded'>) => flagClaim('toBeExpanded', EXPANDED, options)),

  /** The check box or radio button is checked, or the toggle button pressed. */
  toBeChecked: matcher((options?: Options<'checked' | 'indeterminate'>) => {
    if (options?.indeterminate && options.checked !== undefined)
      throw invalid('expect.toBeChecked: give checked or indeterminate, not both');
    const expected = options?.indeterminate ? 'mixed' : (options?.checked ?? true) ? 'checked' : 'unchecked';
    return {
      name: 'toBeChecked',
      options,
      rules: { checked: Rule.boolean, indeterminate: Rule.boolean },
      detail: CHECK_DETAIL,
      expected,
      judge: ofElement((found) => {
        const element = checkBoxOf(found);
        if (expected === 'mixed') assertStateKnown(element, 'mixed');
        const received = hasState(element, 'mixed') ? 'mixed' : isChecked(element) ? 'checked' : 'unchecked';
        return { holds: received === expected, received };
      }),
    };
  }),

  /** The field has no value, the list or table no rows, or anything else no text. */
  toBeEmpty: matcher((options?: MatcherOptions) => ({
    name: 'toBeEmpty',
    options,
    detail: TEXT_DETAIL,
    expected: 'empty',
    judge: ofElement((element) => {
      if (CONTAINER_ROLES.includes(element.role))
        return { holds: rowCountOf(element) === 0, received: `${rowCountOf(element)} rows`, isFinal: true };
      // A container's name is not its content.
      const text = readableTextOf(CONTAINERS.has(element.role) ? { ...element, name: '' } : element);
      const holds = (isField(element.role) ? text : text.trim()) === '';
      return { holds, received: quote(text), isFinal: !holds };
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
        if (!element.bounds && !hasState(element, 'hidden') && !hasState(element, 'offscreen'))
          return { holds: undefined, received: 'no place on screen is known' };
        const part = visiblePart(element);
        const ratio = part ? areaOf(part) / areaOf(element.bounds) : 0;
        return { holds: ratio > 0 && ratio >= least, received: `${percent(ratio)} in the viewport` };
      },
    };
  }),
};

function percent(ratio: number): string {
  return `${Math.floor(ratio * 100)}%`;
}
