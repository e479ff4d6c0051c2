/** The options of public methods, and the rules that check them at run time. */
import { ALL_FACETS, type FieldGroup, isRecord, type MouseButton, type Point } from '@paneproof/model';
import { type OptionRules, Rule } from './arguments.js';
import { INPUT_MODES, type InputMode } from './context.js';

export interface TimeoutOptions {
  /** Milliseconds for the whole call; 0 is no limit. Defaults to the desktop's `timeout`, 10 s. */
  timeout?: number;
}

export interface TreeOptions extends TimeoutOptions {
  /**
   * Which fields to read beside role, name, states and structure; fewer are quicker. Defaults to all.
   * - `text`: value, text, selectedText, range
   * - `bounds`: bounds, scroll, and the state `offscreen`
   * - `actions`: actions, shortcut, accessKey
   * - `properties`: the rest, such as description and id
   */
  include?: readonly FieldGroup[];
}
export const TREE_RULES: OptionRules = { include: Rule.listOf(Rule.oneOf(ALL_FACETS)) };

export interface ActionOptions extends TimeoutOptions {
  /** How the action reaches the app. Defaults to the desktop's `input`, `'auto'`. */
  input?: InputMode;
}
export const INPUT_RULES: OptionRules = { input: Rule.oneOf(INPUT_MODES) };

export interface ForceOptions extends ActionOptions {
  /** Skips the checks that the element is enabled, still and not covered. */
  force?: boolean;
}
const FORCE_RULES: OptionRules = { ...INPUT_RULES, force: Rule.boolean };

export interface CheckOptions extends ForceOptions {
  /** Where to point, from the element's top left corner. Defaults to the middle of its visible part. */
  position?: Point;
}
const CHECK_RULES: OptionRules = { ...FORCE_RULES, position: Rule.point };

const MODIFIERS = ['Alt', 'Control', 'ControlOrMeta', 'Meta', 'Shift'] as const;

export interface HoverOptions extends CheckOptions {
  /** Keys to hold down meanwhile. */
  modifiers?: readonly (typeof MODIFIERS)[number][];
}
const HOVER_RULES: OptionRules = { ...CHECK_RULES, modifiers: Rule.listOf(Rule.oneOf(MODIFIERS)) };

export interface ButtonOptions {
  /** Defaults to `'left'`. */
  button?: MouseButton;
  /** Defaults to 1. */
  clickCount?: number;
  /** Milliseconds between press and release. */
  delay?: number;
}
export const buttonRule = Rule.oneOf(['left', 'middle', 'right']);
export const BUTTON_RULES: OptionRules = { button: buttonRule, clickCount: Rule.count, delay: Rule.timeout };

export interface ClickOptions extends HoverOptions, ButtonOptions {
  /** Waits until the element could be clicked, and does not click. */
  trial?: boolean;
}
const CLICK_RULES: OptionRules = { ...HOVER_RULES, ...BUTTON_RULES, trial: Rule.boolean };

export interface DragOptions extends ForceOptions {
  /** Where to press, from the source's top left corner. */
  sourcePosition?: Point;
  /** Where to release, from the target's top left corner. */
  targetPosition?: Point;
  /** How many moves lie between the two. Defaults to 8. */
  steps?: number;
}
const DRAG_RULES: OptionRules = {
  ...FORCE_RULES,
  sourcePosition: Rule.point,
  targetPosition: Rule.point,
  steps: Rule.count,
};

export interface KeyOptions extends ActionOptions {
  /** Milliseconds that a key is held, or that pass between characters. */
  delay?: number;
}
const KEY_RULES: OptionRules = { ...INPUT_RULES, delay: Rule.timeout };

/** The options of each action that a locator takes. */
export const ACTION_RULES = {
  click: CLICK_RULES,
  dblclick: CLICK_RULES,
  hover: HOVER_RULES,
  fill: FORCE_RULES,
  clear: FORCE_RULES,
  press: KEY_RULES,
  pressSequentially: KEY_RULES,
  check: CHECK_RULES,
  uncheck: CHECK_RULES,
  setChecked: CHECK_RULES,
  selectOption: FORCE_RULES,
  select: FORCE_RULES,
  expand: FORCE_RULES,
  collapse: FORCE_RULES,
  focus: INPUT_RULES,
  scroll: INPUT_RULES,
  scrollIntoViewIfNeeded: INPUT_RULES,
  dragTo: DRAG_RULES,
};
export type ActionName = keyof typeof ACTION_RULES;

export interface ScreenshotOptions extends TimeoutOptions {
  /** A file to write the PNG to. Its folder is made if need be. */
  path?: string;
}

/** An option by its text, or by its position from 0. A desktop option has no value apart from its label. */
export type OptionChoice = string | { label?: string; value?: string; index?: number };

export const choiceRule = Rule.of('a string, { label } or { index }', (value) => {
  if (!isRecord(value)) return typeof value === 'string';
  return typeof (value.label ?? value.value) === 'string' || Rule.index.accepts(value.index);
});

export const menuPathRule = Rule.of(
  "an array of names, such as ['File', 'Save']",
  (value) => Rule.listOf(Rule.string).accepts(value) && (value as []).length > 0,
);

export const pathsRule = Rule.of('a path, or a list of one or more', (value) => {
  const paths: unknown[] = [value].flat();
  return paths.length > 0 && paths.every(Rule.string.accepts);
});
