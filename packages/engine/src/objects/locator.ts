import { inspect } from 'node:util';
import {
  ALL_FACETS,
  CHECK_DETAIL,
  checkSelectorSize,
  type Element,
  inputValueOf,
  isEditable,
  isEnabled,
  type LiveElement,
  type Part,
  parseChord,
  printSelector,
  type Rect,
  readableTextOf,
  readChecked,
  type Selector,
  textOf,
  uncut,
  withGroups,
} from '@paneproof/model';
import { actionable } from '../actions/actionability.js';
import { click } from '../actions/click.js';
import { drag } from '../actions/drag.js';
import { fill } from '../actions/fill.js';
import { focus } from '../actions/focus.js';
import { describeChord, sendKeys } from '../actions/keys.js';
import { hover, scroll, scrollIntoView } from '../actions/pointer.js';
import { selectOption } from '../actions/select-option.js';
import { select, setChecked, setExpanded } from '../actions/states.js';
import { checkArgument, checkOptions, type OptionRules, Rule } from '../arguments.js';
import { ariaSnapshot } from '../aria-snapshot.js';
import type { Call } from '../calls/call.js';
import { atCallSite } from '../calls/call-site.js';
import { retry } from '../calls/retry.js';
import { runStep, Step } from '../calls/step.js';
import type { Target } from '../context.js';
import { diagnose } from '../diagnosis/diagnose.js';
import type { Diagnosis } from '../diagnosis/diagnosis.js';
import { type Highlight, hideHighlight, highlight } from '../highlight.js';
import { findOneOrNone } from '../lookup.js';
import {
  ACTION_RULES,
  type ActionName,
  type ActionOptions,
  type CheckOptions,
  type ClickOptions,
  choiceRule,
  type DragOptions,
  type ForceOptions,
  type HoverOptions,
  type KeyOptions,
  type OptionChoice,
  type ScreenshotOptions,
  type TimeoutOptions,
  TREE_RULES,
  type TreeOptions,
} from '../options.js';
import { countRows, type Detail, isShown, readAll, readOne, TEXT_DETAIL, WAIT_STATES, waitFor } from '../readers.js';
import { deliverPng, screenshot } from '../screenshot.js';
import { type FilterOptions, Finders, filterParts, selectorIn } from './finders.js';
import { targetOf, targets } from './internals.js';

/**
 * A way to find elements. It is lazy, and is resolved again on every try. An action waits until the element is unique,
 * shown, enabled and not behind a modal dialog; real input also until it is still, in view and not covered.
 */
export class Locator extends Finders {
  readonly #target: Target;

  constructor(target: Target) {
    super(target.app, (inner) => this.#then(inner));
    atCallSite(() => checkSelectorSize(target.selector));
    this.#target = target;
    targets.set(this, target);
  }

  /** Narrows the matches by what they hold. */
  filter(options?: FilterOptions): Locator {
    return this.#then(atCallSite(() => filterParts(this.#target.app, options)));
  }

  /** The elements that both locators find. */
  and(other: Locator): Locator {
    return this.#with(() => ({ kind: 'and', selector: selectorIn(this.#target.app, other, 'the argument of and()') }));
  }

  /** The elements that either locator finds. */
  or(other: Locator): Locator {
    return this.#with(() => ({ kind: 'or', selector: selectorIn(this.#target.app, other, 'the argument of or()') }));
  }

  /** The first match in tree order. */
  first(): Locator {
    return this.nth(0);
  }

  /** The last match in tree order. */
  last(): Locator {
    return this.nth(-1);
  }

  /** The match at this position in tree order, from 0; -1 is the last. */
  nth(index: number): Locator {
    return this.#with(() => {
      checkArgument('the index', index, Rule.integer);
      return { kind: 'nth', index };
    });
  }

  /**
   * A cell of this table, however far down. Both count from 0, without headers; the column may be its header. A list's
   * items are its column 0.
   */
  cell(row: number, column: number | string): Locator {
    return this.#with(() => {
      checkArgument('the row', row, Rule.index);
      if (typeof column !== 'string') checkArgument('the column', column, Rule.index);
      return { kind: 'cell', row, column };
    });
  }

  /** A locator for each element that matches now. It does not wait. */
  all(): Promise<Locator[]> {
    return this.#read('all', undefined, async (call) =>
      (await readAll(call, this.#target)).map((_, index) => this.nth(index)),
    );
  }

  /** How many elements match now. It does not wait; `toHaveCount` does. */
  count(): Promise<number> {
    return this.#read('count', undefined, async (call) => (await readAll(call, this.#target)).length);
  }

  /** Waits for a state, by default `visible`. `attached` is also met by a hidden element. */
  waitFor(options?: TimeoutOptions & { state?: (typeof WAIT_STATES)[number] }): Promise<void> {
    const spec = Step.read('locator.waitFor', 'Wait for', { state: Rule.oneOf(WAIT_STATES) });
    return runStep(this.#target, spec, options, (call) => waitFor(call, this.#target, options?.state ?? 'visible'));
  }

  /** Clicks with the real pointer where that is allowed; otherwise selects an item or invokes a button. */
  click(options?: ClickOptions): Promise<void> {
    return this.#act('click', 'Click', options, (call) => click(call, this.#find(call, options), options));
  }

  /** Double-clicks with the real pointer. */
  dblclick(options?: Omit<ClickOptions, 'clickCount'>): Promise<void> {
    return this.#act('dblclick', 'Double click', options, (call) =>
      click(call, this.#find(call, options), { ...options, clickCount: 2 }),
    );
  }

  /** Moves the pointer onto the element, which may be disabled. */
  hover(options?: HoverOptions): Promise<void> {
    return this.#act('hover', 'Hover', options, (call) => hover(call, this.#find(call, options, false), options));
  }

  /** Replaces a field's text, or sets a slider's or spin button's number. The app may reformat it. */
  fill(value: string, options?: ForceOptions): Promise<void> {
    return this.#act('fill', 'Fill', options, (call) => fill(call, this.#find(call, options), value));
  }

  /** Empties a field. */
  clear(options?: ForceOptions): Promise<void> {
    return this.#act('clear', 'Clear', options, (call) => fill(call, this.#find(call, options), ''));
  }

  /** Focuses the element and presses a key or chord, such as `Enter` or `Control+Shift+S`. */
  press(key: string, options?: KeyOptions): Promise<void> {
    return this.#act('press', `Press ${describeChord(key)} on`, options, (call) => {
      checkArgument('the key', key, Rule.string);
      return sendKeys(call, this.#find(call), parseChord(key), options?.delay);
    });
  }

  /** Focuses the element and types the text key by key. Text is never read as key syntax. */
  pressSequentially(text: string, options?: KeyOptions): Promise<void> {
    return this.#act('pressSequentially', 'Type into', options, (call) => {
      checkArgument('the text', text, Rule.typedText);
      return sendKeys(call, this.#find(call), text, options?.delay);
    });
  }

  /** Makes sure that a check box, radio button or toggle is checked. */
  check(options?: CheckOptions): Promise<void> {
    return this.#setChecked('check', true, options);
  }

  /** Makes sure that a check box or toggle is not checked. */
  uncheck(options?: CheckOptions): Promise<void> {
    return this.#setChecked('uncheck', false, options);
  }

  /** Checks or unchecks. */
  setChecked(checked: boolean, options?: CheckOptions): Promise<void> {
    return this.#setChecked('setChecked', checked, options);
  }

  /** Chooses in a combo box or list, and returns the names of what was chosen. */
  selectOption(choice: OptionChoice | readonly OptionChoice[], options?: ForceOptions): Promise<string[]> {
    const spec = Step.action('locator.selectOption', 'Select option in', ACTION_RULES.selectOption);
    return runStep(this.#target, spec, options, (call) => {
      const choices = [choice].flat();
      for (const each of choices.length > 0 ? choices : [choice]) checkArgument('the option', each, choiceRule);
      this.#target.app.actionCounts.commands++;
      return selectOption(call, this.#target, choices, options?.force);
    });
  }

  /** Makes sure that an item, row, cell or tab is selected. */
  select(options?: ForceOptions): Promise<void> {
    return this.#act('select', 'Select', options, (call) => select(call, this.#find(call, options)));
  }

  /** Makes sure that a tree item, combo box or expander is open. */
  expand(options?: ForceOptions): Promise<void> {
    return this.#act('expand', 'Expand', options, (call) => setExpanded(call, this.#find(call, options), true));
  }

  /** Makes sure that a tree item, combo box or expander is closed. */
  collapse(options?: ForceOptions): Promise<void> {
    return this.#act('collapse', 'Collapse', options, (call) => setExpanded(call, this.#find(call, options), false));
  }

  /** Brings the element's window to the front and gives the element the keyboard. */
  focus(options?: ActionOptions): Promise<void> {
    return this.#act('focus', 'Focus', options, (call) => focus(call, this.#find(call)));
  }

  /** Scrolls the element by wheel notches; positive is right and down. */
  scroll(by: { dx?: number; dy?: number }, options?: ActionOptions): Promise<void> {
    return this.#act('scroll', 'Scroll', options, (call) => {
      checkOptions(by ?? null, { dx: Rule.integer, dy: Rule.integer });
      return scroll(call, this.#find(call), by.dx ?? 0, by.dy ?? 0);
    });
  }

  /** Scrolls the element's containers until it shows. Actions do this by themselves. */
  scrollIntoViewIfNeeded(options?: ActionOptions): Promise<void> {
    return this.#act('scrollIntoViewIfNeeded', 'Scroll into view', options, (call) =>
      scrollIntoView(call, this.#find(call, {}, false)),
    );
  }

  /** Drags this element onto another, which may belong to another app, with the real pointer. */
  dragTo(target: Locator, options?: DragOptions): Promise<void> {
    return this.#act('dragTo', 'Drag', options, (call) => {
      const destination = targetOf(target, 'the target');
      call.waitingFor += ` and ${target}`;
      return drag(call, this.#find(call, options), actionable(call, destination, { force: options?.force }), options);
    });
  }

  /** A field's value; for anything else its own text, else its descendants', else its name. */
  textContent(options?: TimeoutOptions): Promise<string> {
    return this.#readOne('textContent', options, TEXT_DETAIL, readableTextOf);
  }

  /** The text of each element that matches now. It does not wait. */
  allTextContents(): Promise<string[]> {
    return this.#read('allTextContents', undefined, async (call) =>
      (await readAll(call, this.#target, TEXT_DETAIL)).map((each) => uncut(textOf(each), each)),
    );
  }

  /** What a field, combo box or slider holds. A password field refuses. */
  inputValue(options?: TimeoutOptions): Promise<string> {
    return this.#readOne('inputValue', options, { facets: ['text'] }, inputValueOf);
  }

  /** The text that is selected inside the element. */
  selectedText(options?: TimeoutOptions): Promise<string> {
    return this.#readOne('selectedText', options, { facets: ['text'] }, (element) =>
      uncut(element.selectedText ?? '', element),
    );
  }

  /** Where the element is, in physical screen pixels; null if the toolkit does not say. */
  boundingBox(options?: TimeoutOptions): Promise<Rect | null> {
    return this.#readOne('boundingBox', options, { facets: ['bounds'] }, (element) => element.bounds ?? null);
  }

  /** Whether it is there and not hidden now; scrolled away counts as visible. It does not wait; `toBeVisible` does. */
  isVisible(options?: TimeoutOptions): Promise<boolean> {
    return this.#read('isVisible', options, (call) =>
      retry(call, async () => isShown(await findOneOrNone(call, this.#target))),
    );
  }

  /** Whether the element is enabled. */
  isEnabled(options?: TimeoutOptions): Promise<boolean> {
    return this.#readOne('isEnabled', options, undefined, isEnabled);
  }

  /** Whether a check box or radio button is checked, or a toggle button pressed. */
  isChecked(options?: TimeoutOptions): Promise<boolean> {
    return this.#readOne('isChecked', options, CHECK_DETAIL, readChecked);
  }

  /** Whether the element takes input: enabled and not read-only. */
  isEditable(options?: TimeoutOptions): Promise<boolean> {
    return this.#readOne('isEditable', options, undefined, isEditable);
  }

  /** The true number of rows of a table, or items of a list or tree, without headers. */
  rowCount(options?: TimeoutOptions): Promise<number> {
    return this.#read('rowCount', options, (call) => countRows(call, this.#target));
  }

  /** The element and what is shown inside it, as plain JSON. */
  tree(options?: TreeOptions): Promise<Element> {
    const read = async (call: Call): Promise<Element> => {
      const facets = options?.include ?? ALL_FACETS;
      return withGroups(await readOne(call, this.#target, { facets, deep: true }), facets);
    };
    return this.#read('tree', options, read, TREE_RULES);
  }

  /** The element and what is shown inside it, in the YAML form that `toMatchAriaSnapshot` takes. */
  ariaSnapshot(options?: TimeoutOptions): Promise<string> {
    return ariaSnapshot(this.#target, 'locator.ariaSnapshot', options);
  }

  /** A PNG of the element, scrolled into view, even where another window covers it. */
  screenshot(options?: ScreenshotOptions): Promise<Buffer> {
    return screenshot(this.#target, options, (picture) => deliverPng(picture, options?.path));
  }

  /** Why the element can or cannot be used now. It does not wait, and changes nothing. */
  diagnose(options?: TimeoutOptions): Promise<Diagnosis> {
    const spec = Step.read('locator.diagnose', 'Diagnose');
    return runStep(this.#target, spec, options, (call) => diagnose(call, this.#target));
  }

  /** For debugging: outlines on screen what matches now, until `hideHighlight` or the app's end. It does not wait. */
  highlight(options?: TimeoutOptions): Promise<Highlight> {
    const spec = Step.read('locator.highlight', 'Highlight');
    return runStep(this.#target, spec, options, (call) => highlight(call, this.#target));
  }

  /** Removes the outlines that `highlight` drew for this locator. */
  hideHighlight(): Promise<void> {
    return hideHighlight(this.#target);
  }

  /** The selector that `app.locator()` turns back into this locator. */
  override toString(): string {
    return printSelector(this.#target.selector);
  }

  [inspect.custom](): string {
    return `Locator(${this})`;
  }

  #then(parts: Selector): Locator {
    return new Locator({ ...this.#target, selector: [...this.#target.selector, ...parts] });
  }

  #with(part: () => Part): Locator {
    return this.#then([atCallSite(part)]);
  }

  #find(call: Call, options?: ForceOptions, enabled = true) {
    const find = actionable(call, this.#target, { force: options?.force, enabled });
    return async () => {
      call.found = await find();
      return call.found;
    };
  }

  #setChecked(method: ActionName, checked: boolean, options: CheckOptions | undefined): Promise<void> {
    return this.#act(method, checked ? 'Check' : 'Uncheck', options, (call) => {
      checkArgument('checked', checked, Rule.boolean);
      return setChecked(call, this.#find(call, options), checked, options);
    });
  }

  async #act(
    method: ActionName,
    verb: string,
    options: ActionOptions | undefined,
    body: (call: Call) => Promise<unknown>,
  ): Promise<void> {
    await runStep(this.#target, Step.action(`locator.${method}`, verb, ACTION_RULES[method]), options, async (call) => {
      try {
        await body(call);
      } finally {
        await call.found?.app.actionCounts.count(call, call.found, method);
      }
    });
  }

  #read<T>(
    method: string,
    options: TimeoutOptions | undefined,
    body: (call: Call) => Promise<T>,
    rules?: OptionRules,
  ): Promise<T> {
    const spec = Step.read(`locator.${method}`, `Read ${method} of`, rules);
    return runStep(this.#target, spec, options, body);
  }

  #readOne<T>(
    method: string,
    options: TimeoutOptions | undefined,
    detail: Detail | undefined,
    pick: (element: LiveElement) => T,
  ): Promise<T> {
    return this.#read(method, options, async (call) => pick(await readOne(call, this.#target, detail)));
  }
}
