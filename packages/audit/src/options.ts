import path from 'node:path';
import { checkOptions, isTarget, type Locator, Rule, targetOf } from '@paneproof/engine';
import { didYouMean, invalid, parseSelector, type Selector, usesOcr } from '@paneproof/model';
import { RULES } from './rules/index.js';
import { KEYBOARD_RULES, textContrast } from './rules/live.js';
import type { Rule as AuditRule } from './rules/rule.js';

export const FORMATS = ['text', 'json', 'sarif', 'html'] as const;

/** The kinds of report. */
export type AuditFormat = (typeof FORMATS)[number];

/** What an audit checks, and what it does with its findings. */
export interface AuditOptions {
  /** Also walks each window with Tab, and then puts the app's state back. It needs `allowFocus`. Defaults to false. */
  keyboard?: boolean;
  /** Whether to measure the contrast of text, from the pixels. Defaults to true for a live app. */
  contrast?: boolean;
  /** Locators or selectors of what to leave out, with all that is inside. */
  exclude?: readonly (Locator | string)[];
  /** The ids of the only rules to run. */
  rules?: readonly string[];
  /** The ids of rules not to run. */
  disableRules?: readonly string[];
  /** A file of known findings, which then fail nothing. */
  baseline?: string;
  /** Writes this audit's findings into `baseline`. */
  updateBaseline?: boolean;
  /** A file to write a report to. */
  out?: string;
  /** The format of `out`. Defaults to what its extension says, else `'text'`. */
  format?: AuditFormat;
  /** Milliseconds for reading the app, and again for the keyboard walk; 0 is no limit. Defaults to 10 s and 60 s. */
  timeout?: number;
}

/** Options that have been checked. */
export interface Settings extends Pick<AuditOptions, 'baseline' | 'updateBaseline' | 'out' | 'timeout'> {
  /** Those that will run. */
  rules: ReadonlySet<AuditRule>;
  keyboard: boolean;
  exclude: Selector[];
  format: AuditFormat;
}

const fileRule = Rule.of('the name of a file', (value) => typeof value === 'string' && value !== '');
const idsRule = Rule.listOf(Rule.of("a rule's id", (value) => typeof value === 'string'));
const OPTION_RULES = {
  keyboard: Rule.boolean,
  contrast: Rule.boolean,
  exclude: Rule.listOf(Rule.of('a locator or a selector', (value) => typeof value === 'string' || isTarget(value))),
  rules: idsRule,
  disableRules: idsRule,
  baseline: fileRule,
  updateBaseline: Rule.boolean,
  out: fileRule,
  format: Rule.oneOf(FORMATS),
  timeout: Rule.timeout,
};
const EXTENSIONS: [RegExp, AuditFormat][] = [
  [/\.sarif(\.json)?$/i, 'sarif'],
  [/\.json$/i, 'json'],
  [/\.html?$/i, 'html'],
];

export function settingsOf(given: AuditOptions | undefined, { live }: { live: boolean }): Settings {
  checkOptions(given, OPTION_RULES);
  const { baseline, updateBaseline, out, timeout, format, exclude = [], ...choice } = given ?? {};
  if (updateBaseline && baseline === undefined) throw invalid('there is no baseline to update: name its file');
  if (out !== undefined && baseline !== undefined && path.resolve(out) === path.resolve(baseline))
    throw invalid(`the report would overwrite the baseline, ${baseline}`);
  const rules = chooseRules(choice, live);
  return {
    rules,
    keyboard: KEYBOARD_RULES.some((each) => rules.has(each)),
    exclude: exclude.map(selectorOf),
    format: format ?? EXTENSIONS.find(([extension]) => extension.test(out ?? ''))?.[1] ?? 'text',
    baseline,
    updateBaseline,
    out,
    timeout,
  };
}

function chooseRules({ keyboard, contrast, rules, disableRules = [] }: AuditOptions, live: boolean): Set<AuditRule> {
  if (!live && (keyboard || contrast))
    throw invalid(`the ${keyboard ? 'keyboard' : 'contrast'} check needs a running app, and this is only its tree`);
  const [named, disabled] = [rules?.map(ruleNamed), disableRules.map(ruleNamed)];
  const whyNot = (each: AuditRule): string | undefined => {
    if (each !== textContrast && !KEYBOARD_RULES.includes(each)) return undefined;
    if (!live) return 'needs a running app, and this is only its tree';
    if (each === textContrast) return contrast === false ? 'needs the contrast check, which is turned off' : undefined;
    return keyboard ? undefined : 'needs the keyboard check, which is not turned on';
  };
  const impossible = named?.find(whyNot);
  if (impossible) throw invalid(`the rule ${impossible.id} ${whyNot(impossible)}`);
  const chosen = RULES.filter((each) => (named?.includes(each) ?? true) && !disabled.includes(each) && !whyNot(each));
  if (chosen.length === 0) throw invalid('no rule is left to run');
  return new Set(chosen);
}

function ruleNamed(id: string): AuditRule {
  const found = RULES.find((each) => each.id === id);
  if (found) return found;
  const ids = RULES.map((each) => each.id);
  throw invalid(`unknown rule ${JSON.stringify(id)}.${didYouMean(id, ids)} "paneproof audit --list-rules" lists them.`);
}

function selectorOf(region: Locator | string): Selector {
  const selector = typeof region === 'string' ? parseSelector(region) : targetOf(region, 'each region').selector;
  if (usesOcr(selector)) throw invalid('what is excluded must be in the tree, and text that OCR finds is not');
  return selector;
}
