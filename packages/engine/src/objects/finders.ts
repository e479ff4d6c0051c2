import {
  canHaveState,
  didYouMean,
  type Filter,
  invalid,
  kindsOf,
  OCR_LANGUAGE,
  PaneproofError,
  type Part,
  parseSelector,
  ROLE_NAMES,
  type RoleName,
  type RolePart,
  roleNamed,
  type Selector,
  toPattern,
} from '@paneproof/model';
import { checkArgument, checkOptions, type OptionRules, Rule } from '../arguments.js';
import { atCallSite } from '../calls/call-site.js';
import type { AppContext } from '../context.js';
import { isTarget, targetOf } from './internals.js';
import type { Locator } from './locator.js';

export interface FilterOptions {
  /** Keeps elements that hold a match of this locator. */
  has?: Locator;
  hasNot?: Locator;
  /** Keeps elements whose text contains this, in any letter case. */
  hasText?: string | RegExp;
  hasNotText?: string | RegExp;
}

export interface ExactOptions {
  /** Matches the whole text, with its letter case. */
  exact?: boolean;
}

export interface OcrOptions extends ExactOptions {
  /** Tesseract's code for it, such as `deu`, whose package `@tesseract.js-data/deu` is installed. Defaults to English. */
  language?: string;
}

export interface RoleOptions extends ExactOptions {
  /** A part of the name, in any letter case, unless `exact`. */
  name?: string | RegExp;
  checked?: boolean;
  disabled?: boolean;
  expanded?: boolean;
  pressed?: boolean;
  selected?: boolean;
  /** The level of a heading or tree item. */
  level?: number;
  /** Also finds hidden elements. */
  includeHidden?: boolean;
}

const ROLE_STATES = ['checked', 'disabled', 'expanded', 'pressed', 'selected'] as const;
const ROLE_RULES: OptionRules = {
  name: Rule.text,
  exact: Rule.boolean,
  level: Rule.count,
  includeHidden: Rule.boolean,
  ...Object.fromEntries(ROLE_STATES.map((state) => [state, Rule.boolean])),
};
const languageRule = Rule.of(
  "a language code such as 'deu'",
  (value) => typeof value === 'string' && new RegExp(`^${OCR_LANGUAGE.source}$`).test(value),
);
const locatorRule = Rule.of('a paneproof locator', isTarget);

/** The ways to find elements inside an app, a window or another locator. Nothing is read until a locator is used. */
export class Finders {
  readonly #app: AppContext;
  readonly #inside: (selector: Selector) => Locator;

  constructor(app: AppContext, inside: (selector: Selector) => Locator) {
    this.#app = app;
    this.#inside = inside;
  }

  /** Finds by a selector such as `button:Save` or `dialog:Save As >> textbox:Name`. A bad one throws at once. */
  locator(selector: string | Locator, options?: FilterOptions): Locator {
    return this.#find(() => [
      ...(isTarget(selector) ? selectorIn(this.#app, selector, 'the selector') : parseSelector(selector as string)),
      ...filterParts(this.#app, options),
    ]);
  }

  /** Finds by role, and by name and state. */
  getByRole(role: RoleName, options?: RoleOptions): Locator {
    return this.#find(() => [rolePart(role, options)]);
  }

  /** Finds the innermost elements whose text contains this. */
  getByText(text: string | RegExp, options?: ExactOptions): Locator {
    return this.#find(() => [textPart('text', text, options)]);
  }

  /** Finds a control by its label: the one related to it, or for a field without one, the text left of or above it. */
  getByLabel(text: string | RegExp, options?: ExactOptions): Locator {
    return this.#find(() => [textPart('label', text, options)]);
  }

  /** Finds a field by the hint that it shows while it is empty. */
  getByPlaceholder(text: string | RegExp, options?: ExactOptions): Locator {
    return this.#find(() => [textPart('placeholder', text, options)]);
  }

  /** Finds by tooltip, as for a button that shows only an icon. Accessibility gives that as the description. */
  getByTitle(text: string | RegExp, options?: ExactOptions): Locator {
    return this.#find(() => [textPart('title', text, options)]);
  }

  /** Finds by AutomationId, accessible id or DOM id. */
  getByTestId(id: string | RegExp): Locator {
    return this.#find(() => {
      checkArgument('the id', id, Rule.text);
      if (typeof id === 'string') return [{ kind: 'role', id, filters: [] }];
      return [{ kind: 'role', filters: [{ attribute: 'id', pattern: toPattern(id) }] }];
    });
  }

  /** Finds text that is only painted, by reading the pixels. It needs no accessibility tree, and takes real input only. */
  getByOcrText(text: string | RegExp, options?: OcrOptions): Locator {
    return this.#find(() => {
      checkArgument('the text', text, Rule.text);
      checkOptions(options, { exact: Rule.boolean, language: languageRule });
      return [{ kind: 'ocr', pattern: toPattern(text, options?.exact), language: options?.language }];
    });
  }

  #find(parts: () => Selector): Locator {
    return this.#inside(atCallSite(parts));
  }
}

/** The selector of a locator that is to be combined with another of the same app. */
export function selectorIn(app: AppContext, locator: unknown, name: string): Selector {
  const target = targetOf(locator, name);
  if (target.app === app && target.selector.length > 0) return target.selector;
  throw invalid(`${name} must be a locator of the same app`);
}

export function filterParts(app: AppContext, options: FilterOptions = {}): Part[] {
  checkOptions(options, { has: locatorRule, hasNot: locatorRule, hasText: Rule.text, hasNotText: Rule.text });
  const parts: Part[] = [];
  for (const kind of ['hasText', 'hasNotText'] as const) {
    const text = options[kind];
    if (text !== undefined) parts.push({ kind, pattern: toPattern(text) });
  }
  for (const kind of ['has', 'hasNot'] as const) {
    if (options[kind]) parts.push({ kind, selector: selectorIn(app, options[kind], kind) });
  }
  return parts;
}

function textPart(
  kind: 'text' | 'label' | 'placeholder' | 'title',
  text: string | RegExp,
  options: ExactOptions = {},
): Part {
  checkArgument('the text', text, Rule.text);
  checkOptions(options, { exact: Rule.boolean });
  return { kind, pattern: toPattern(text, options.exact) };
}

function rolePart(roleName: string, options: RoleOptions = {}): RolePart {
  checkArgument('the role', roleName, Rule.string);
  checkOptions(options, ROLE_RULES);
  const role = roleNamed(roleName);
  if (!role)
    throw new PaneproofError(
      'INVALID_SELECTOR',
      `Invalid selector: unknown role "${roleName}".${didYouMean(roleName, ROLE_NAMES)}`,
    );

  const filters: Filter[] = [];
  for (const state of ROLE_STATES) {
    const is = options[state];
    if (is === false && !kindsOf(role).some((kind) => canHaveState(kind, state)))
      throw invalid(`a ${role} is never ${state}, so it does not take that option`);
    if (is !== undefined) filters.push({ state, is });
  }
  if (options.includeHidden) filters.push({ state: 'hidden', is: 'any' });
  if (options.level !== undefined)
    filters.push({ attribute: 'level', pattern: toPattern(String(options.level), true) });
  const name = options.name === undefined ? undefined : toPattern(options.name, options.exact);
  if (name?.kind === 'loose') filters.push({ attribute: 'name', pattern: name });
  return { kind: 'role', role, filters, name: name?.kind === 'loose' ? undefined : name };
}
