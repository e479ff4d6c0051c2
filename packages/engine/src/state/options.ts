import { type OptionRules, Rule } from '../arguments.js';
import type { InputMode } from '../context.js';
import { INPUT_RULES, type TimeoutOptions } from '../options.js';

export const RESTORE_TIMEOUT = 30_000;

interface StoreOptions {
  /** Files and folders, which need not exist yet. */
  files?: readonly string[];
  /** Keys under `HKCU`, on Windows. */
  registry?: readonly string[];
}
const STORE_RULES: OptionRules = { files: Rule.listOf(Rule.string), registry: Rule.listOf(Rule.string) };

export interface CaptureOptions extends TimeoutOptions, StoreOptions {
  /** Selectors of controls, groups or windows to leave out, such as a log or a clock. */
  ignore?: readonly string[];
  /** Also records what only the app can set: texts, titles, progress, and which controls are enabled. */
  strict?: boolean;
  /** Whether to select a tab, or open a combo box, for a moment where only that shows its state. Defaults to true. */
  visitTabs?: boolean;
}
export const CAPTURE_RULES: OptionRules = {
  ...STORE_RULES,
  ignore: Rule.listOf(Rule.string),
  strict: Rule.boolean,
  visitTabs: Rule.boolean,
};

export interface RestoreOptions extends StoreOptions {
  /** Milliseconds for the whole restore; 0 is no limit. Defaults to 30 s. */
  timeout?: number;
  /** How the restore's actions reach the app. Defaults to the desktop's `input`, `'auto'`. */
  input?: InputMode;
}
export const RESTORE_RULES: OptionRules = { ...STORE_RULES, ...INPUT_RULES };

/** The `timeout` is for the capture and for the restore, each. */
export type GuardOptions = CaptureOptions & RestoreOptions;
export const GUARD_RULES: OptionRules = { ...CAPTURE_RULES, ...RESTORE_RULES };
