/** The actions that a batch takes: how each is checked beforehand, and which method it calls. */
import { didYouMean, invalid, isRecord, parseChord, parseSelector } from '@paneproof/model';
import { checkArgument, checkOptions, type OptionRules, Rule } from '../arguments.js';
import type { App } from '../objects/app.js';
import type { Locator } from '../objects/locator.js';
import { ACTION_RULES, choiceRule, INPUT_RULES, menuPathRule, pathsRule } from '../options.js';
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

type Name = BatchStep['action'];

const APP_RULES = { selectMenu: INPUT_RULES, chooseFile: INPUT_RULES };
const READ_RULES = { waitFor: { state: Rule.oneOf(WAIT_STATES) }, textContent: {}, inputValue: {} };
const OPTIONS: Record<Name, OptionRules> = { ...ACTION_RULES, ...READ_RULES, ...APP_RULES };

/** For each action that takes a value, what throws if that is wrong. */
const VALUES: Partial<Record<Name, (value: unknown) => void>> = {
  fill: valueBy(fillRule),
  press: parsedBy(parseChord),
  pressSequentially: valueBy(Rule.typedText),
  setChecked: valueBy(Rule.boolean),
  selectOption: valueBy(choicesRule),
  scroll: (value) => checkOptions(value ?? null, { dx: Rule.integer, dy: Rule.integer }),
  dragTo: parsedBy(parseSelector),
  selectMenu: valueBy(menuPathRule),
  chooseFile: valueBy(pathsRule),
};

export function checkStep(step: unknown): void {
  // What a step holds may be a password.
  checkArgument('it', step, { ...Rule.of('an object such as { action, selector }', isRecord), secret: true });
  const { action, selector, value, options, ...rest } = step as Record<string, unknown>;
  checkArgument('action', action, Rule.string);
  const name = action as Name;
  if (!Object.hasOwn(OPTIONS, name)) {
    const advice = didYouMean(name, Object.keys(OPTIONS)) || ` The actions are: ${Object.keys(OPTIONS).join(', ')}.`;
    throw invalid(`unknown action ${JSON.stringify(name)}.${advice}`);
  }
  const [isOnApp, checkValue] = [name in APP_RULES, VALUES[name]];
  const [extra] = [
    ...Object.keys(rest),
    ...(isOnApp && selector !== undefined ? ['selector'] : []),
    ...(!checkValue && value !== undefined ? ['value'] : []),
  ];
  if (extra) {
    const fields = ['action', ...(isOnApp ? [] : ['selector']), ...(checkValue ? ['value'] : []), 'options'];
    throw invalid(`${name} takes no "${extra}". Its fields are: ${fields.join(', ')}.`);
  }
  if (!isOnApp) parsedBy(parseSelector, 'selector')(selector);
  checkValue?.(value);
  checkOptions(options, { timeout: Rule.timeout, ...OPTIONS[name] });
}

/** Runs a step that has been checked, and gives what its method does. */
export function runBatchStep(app: App, step: BatchStep): Promise<unknown> {
  const receiver = 'selector' in step && !(step.action in APP_RULES) ? app.locator(step.selector) : app;
  const value = step.action === 'dragTo' ? app.locator(step.value) : 'value' in step ? step.value : undefined;
  const parameters = VALUES[step.action] ? [value, step.options] : [step.options];
  return Reflect.apply(Reflect.get(receiver, step.action), receiver, parameters);
}
