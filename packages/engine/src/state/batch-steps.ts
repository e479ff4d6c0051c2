/** The actions that a batch takes: how each is checked beforehand, and which method it calls. */
import { didYouMean, invalid, isRecord, parseChord, parseSelector } from '@paneproof/model';
import { checkArgument, checkOptions, type OptionRules, Rule } from '../arguments.js';
import type { App } from '../objects/app.js';
import type { Locator } from '../objects/locator.js';
import {
  CHECK_RULES,
  CLICK_RULES,
  choiceRule,
  DRAG_RULES,
  FORCE_RULES,
  HOVER_RULES,
  INPUT_RULES,
  KEY_RULES,
  menuPathRule,
} from '../options.js';
import { WAIT_STATES } from '../readers.js';

type Plain =
  | 'click'
  | 'dblclick'
  | 'hover'
  | 'clear'
  | 'check'
  | 'uncheck'
  | 'select'
  | 'expand'
  | 'collapse'
  | 'focus'
  | 'scrollIntoViewIfNeeded'
  | 'waitFor'
  | 'textContent'
  | 'inputValue';
type Valued = 'fill' | 'press' | 'pressSequentially' | 'setChecked' | 'selectOption' | 'scroll';
type OnApp = 'selectMenu' | 'chooseFile';

/** One call of a locator's or the app's method: `value` is its argument, and `options` are its options. */
export type BatchStep =
  | { [A in Plain]: { action: A; selector: string; options?: Parameters<Locator[A]>[0] } }[Plain]
  | {
      [A in Valued]: {
        action: A;
        selector: string;
        value: Parameters<Locator[A]>[0];
        options?: Parameters<Locator[A]>[1];
      };
    }[Valued]
  | { action: 'dragTo'; selector: string; value: string; options?: Parameters<Locator['dragTo']>[1] }
  | { [A in OnApp]: { action: A; value: Parameters<App[A]>[0]; options?: Parameters<App[A]>[1] } }[OnApp];

interface Kind {
  options: OptionRules;
  /** Throws if the value is wrong. Absent for an action that takes none. */
  value?(value: unknown): void;
  onApp?: true;
}

const valueBy =
  (valueRule: Rule) =>
  (value: unknown): void =>
    checkArgument('value', value, valueRule);
const parsedBy =
  (parse: (text: string) => unknown, name = 'value') =>
  (value: unknown): void => {
    checkArgument(name, value, Rule.string);
    parse(value as string);
  };
const choicesRule = Rule.of(`${choiceRule.expected}, or an array of those`, (value) => {
  const choices = [value].flat();
  return choices.length > 0 && Rule.listOf(choiceRule).accepts(choices);
});
const fillRule: Rule = {
  ...Rule.typedText,
  expected: 'a string without NUL',
  accepts: (value) => typeof value === 'string' && !value.includes('\0'),
};

const KINDS: Record<BatchStep['action'], Kind> = {
  click: { options: CLICK_RULES },
  dblclick: { options: CLICK_RULES },
  hover: { options: HOVER_RULES },
  fill: { options: FORCE_RULES, value: valueBy(fillRule) },
  clear: { options: FORCE_RULES },
  press: { options: KEY_RULES, value: parsedBy(parseChord) },
  pressSequentially: { options: KEY_RULES, value: valueBy(Rule.typedText) },
  check: { options: CHECK_RULES },
  uncheck: { options: CHECK_RULES },
  setChecked: { options: CHECK_RULES, value: valueBy(Rule.boolean) },
  selectOption: { options: FORCE_RULES, value: valueBy(choicesRule) },
  select: { options: FORCE_RULES },
  expand: { options: FORCE_RULES },
  collapse: { options: FORCE_RULES },
  focus: { options: INPUT_RULES },
  scroll: {
    options: INPUT_RULES,
    value: (value) => checkOptions(value ?? null, { dx: Rule.integer, dy: Rule.integer }),
  },
  scrollIntoViewIfNeeded: { options: INPUT_RULES },
  dragTo: { options: DRAG_RULES, value: parsedBy(parseSelector) },
  waitFor: { options: { state: Rule.oneOf(WAIT_STATES) } },
  textContent: { options: {} },
  inputValue: { options: {} },
  selectMenu: { options: INPUT_RULES, value: valueBy(menuPathRule), onApp: true },
  chooseFile: { options: INPUT_RULES, value: valueBy(Rule.string), onApp: true },
};

export function checkStep(step: unknown): void {
  // What a step holds may be a password.
  checkArgument('it', step, { ...Rule.of('an object such as { action, selector }', isRecord), secret: true });
  const { action, selector, value, options, ...rest } = step as Record<string, unknown>;
  checkArgument('action', action, Rule.string);
  const name = action as BatchStep['action'];
  if (!Object.hasOwn(KINDS, name)) {
    const advice = didYouMean(name, Object.keys(KINDS)) || ` The actions are: ${Object.keys(KINDS).join(', ')}.`;
    throw invalid(`unknown action ${JSON.stringify(name)}.${advice}`);
  }
  const kind = KINDS[name];
  const [extra] = [
    ...Object.keys(rest),
    ...(kind.onApp && selector !== undefined ? ['selector'] : []),
    ...(!kind.value && value !== undefined ? ['value'] : []),
  ];
  if (extra) {
    const fields = ['action', ...(kind.onApp ? [] : ['selector']), ...(kind.value ? ['value'] : []), 'options'];
    throw invalid(`${name} takes no "${extra}". Its fields are: ${fields.join(', ')}.`);
  }
  if (!kind.onApp) parsedBy(parseSelector, 'selector')(selector);
  kind.value?.(value);
  checkOptions(options, { timeout: Rule.timeout, ...kind.options });
}

/** Runs a step that has been checked, and gives what its method does. */
export function runBatchStep(app: App, step: BatchStep): Promise<unknown> {
  const receiver = 'selector' in step && !KINDS[step.action].onApp ? app.locator(step.selector) : app;
  const value = step.action === 'dragTo' ? app.locator(step.value) : 'value' in step ? step.value : undefined;
  const parameters = KINDS[step.action].value ? [value, step.options] : [step.options];
  return Reflect.apply(Reflect.get(receiver, step.action), receiver, parameters);
}
