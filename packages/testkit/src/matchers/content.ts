import {
  type App,
  atCallSite,
  checkArgument,
  type Detail,
  type Locator,
  Rule,
  TEXT_DETAIL,
  type Window,
} from '@paneproof/engine';
import {
  inputValueOf,
  kindsOf,
  type LiveElement,
  type RoleName,
  readableTextOf,
  roleNamed,
  uncut,
} from '@paneproof/model';
import { assert, type MatcherContext, type MatcherOptions, type MatcherResult, ofElement } from './assert.js';
import { type Comparison, type ExpectedText, matchesText, matchesTexts, quote } from './expected-text.js';

type TextOptions = MatcherOptions & {
  /** Ignores letter case; it overrides a regular expression's own flag. */
  ignoreCase?: boolean;
};

/** Some text that an element has. */
interface Property extends Comparison {
  read(element: LiveElement): string;
  detail?: Detail;
  /** Whether an array, with a text for each match, may be expected. */
  lists?: boolean;
}

const TEXT: Property = { read: readableTextOf, detail: TEXT_DETAIL, lists: true };
const NAME: Property = { read: (element) => uncut(element.name, element) };

function assertText(
  context: MatcherContext,
  subject: unknown,
  name: string,
  property: Property,
  expected: ExpectedText | readonly ExpectedText[],
  options: TextOptions | undefined,
): Promise<MatcherResult> {
  const list = property.lists && Array.isArray(expected) ? (expected as ExpectedText[]) : undefined;
  atCallSite(() => checkArgument(`${name}: the expected text`, expected, list ? Rule.listOf(Rule.text) : Rule.text));
  const comparison = { ...property, ignoreCase: options?.ignoreCase };
  const judgeOne = ofElement((element) => {
    const text = property.read(element);
    const holds = matchesText(text, expected as ExpectedText, comparison);
    const findsPart = expected instanceof RegExp ? !/[$^]|\(\?<?!/.test(expected.source) : property.substring;
    return { holds, received: quote(text), isFinal: holds && findsPart };
  });
  return assert(context, subject, {
    name,
    options,
    rules: { ignoreCase: Rule.boolean },
    detail: property.detail,
    many: list !== undefined,
    mayRunLong: [expected].flat().some((each) => each instanceof RegExp),
    expected: `${property.substring ? 'containing ' : ''}${quote(expected)}`,
    judge: (elements) => {
      if (!list) return judgeOne(elements);
      const texts = elements.map(property.read);
      return { holds: matchesTexts(texts, list, comparison), received: quote(texts) };
    },
  });
}

export const contentMatchers = {
  /** The element's whole text, which for a field is its value. An array gives the text of each match. */
  toHaveText(
    this: MatcherContext,
    locator: Locator,
    expected: ExpectedText | readonly ExpectedText[],
    options?: TextOptions,
  ): Promise<MatcherResult> {
    return assertText(this, locator, 'toHaveText', TEXT, expected, options);
  },

  /** A part of the element's text. An array gives parts of some of the matches, in order. */
  toContainText(
    this: MatcherContext,
    locator: Locator,
    expected: ExpectedText | readonly ExpectedText[],
    options?: TextOptions,
  ): Promise<MatcherResult> {
    return assertText(this, locator, 'toContainText', { ...TEXT, substring: true }, expected, options);
  },

  /** Exactly what a field, combo box, slider or progress bar holds. */
  toHaveValue(
    this: MatcherContext,
    locator: Locator,
    expected: ExpectedText,
    options?: TextOptions,
  ): Promise<MatcherResult> {
    return assertText(
      this,
      locator,
      'toHaveValue',
      { read: inputValueOf, detail: { facets: ['text'] }, verbatim: true },
      expected,
      options,
    );
  },

  /** The title of a window, or of an app's main window. */
  toHaveTitle(
    this: MatcherContext,
    window: Window | Locator | App,
    expected: ExpectedText,
    options?: TextOptions,
  ): Promise<MatcherResult> {
    return assertText(this, window, 'toHaveTitle', NAME, expected, options);
  },

  /** The element's accessible name. */
  toHaveAccessibleName(
    this: MatcherContext,
    locator: Locator,
    expected: ExpectedText,
    options?: TextOptions,
  ): Promise<MatcherResult> {
    return assertText(this, locator, 'toHaveAccessibleName', NAME, expected, options);
  },

  /** The element's accessible description. */
  toHaveAccessibleDescription(
    this: MatcherContext,
    locator: Locator,
    expected: ExpectedText,
    options?: TextOptions,
  ): Promise<MatcherResult> {
    const description: Property = { read: (element) => element.description ?? '', detail: { facets: ['properties'] } };
    return assertText(this, locator, 'toHaveAccessibleDescription', description, expected, options);
  },

  /** The number of matches. */
  toHaveCount(
    this: MatcherContext,
    locator: Locator,
    expected: number,
    options?: MatcherOptions,
  ): Promise<MatcherResult> {
    atCallSite(() => checkArgument('toHaveCount: the count', expected, Rule.index));
    return assert(this, locator, {
      name: 'toHaveCount',
      options,
      many: true,
      expected: String(expected),
      judge: ({ length }) => ({ holds: length === expected, received: String(length) }),
    });
  },

  /** The element has a role that a selector with this one would match. */
  toHaveRole(
    this: MatcherContext,
    locator: Locator,
    expected: RoleName,
    options?: MatcherOptions,
  ): Promise<MatcherResult> {
    const role = roleNamed(String(expected));
    atCallSite(() =>
      checkArgument(
        'toHaveRole: the role',
        expected,
        Rule.of('the name of a role', () => role !== undefined),
      ),
    );
    return assert(this, locator, {
      name: 'toHaveRole',
      options,
      expected,
      judge: ofElement((element) => ({ holds: role && kindsOf(role).includes(element.role), received: element.role })),
    });
  },
};
