import { type App, checkArgument, type Detail, type Locator, Rule, TEXT_DETAIL, type Window } from '@paneproof/engine';
import {
  descriptionOf,
  inputValueOf,
  kindsOf,
  type LiveElement,
  type RoleName,
  readableTextOf,
  roleNamed,
  uncut,
} from '@paneproof/model';
import { type MatcherOptions, matcher, ofElement } from './assert.js';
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
const VALUE: Property = { read: inputValueOf, detail: { facets: ['text'] }, verbatim: true };
const DESCRIPTION: Property = { read: descriptionOf, detail: { facets: ['properties'] } };

type ExpectedTexts = ExpectedText | readonly ExpectedText[];

function textMatcher<Expected extends ExpectedTexts = ExpectedText, Subject = Locator>(
  name: string,
  property: Property,
) {
  return matcher<[expected: Expected, options?: TextOptions], Subject>((expected, options) => {
    const list = property.lists && Array.isArray(expected) ? (expected as ExpectedText[]) : undefined;
    checkArgument(`expect.${name}: the expected text`, expected, list ? Rule.listOf(Rule.text) : Rule.text);
    const comparison = { ...property, ignoreCase: options?.ignoreCase };
    const judgeOne = ofElement((element) => {
      const text = property.read(element);
      const holds = matchesText(text, expected as ExpectedText, comparison);
      const findsPart = expected instanceof RegExp ? !/[$^]|\(\?<?!/.test(expected.source) : property.substring;
      return { holds, received: quote(text), isFinal: holds && findsPart };
    });
    return {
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
    };
  });
}

export const contentMatchers = {
  /** The element's whole text, which for a field is its value. An array gives the text of each match. */
  toHaveText: textMatcher<ExpectedTexts>('toHaveText', TEXT),

  /** A part of the element's text. An array gives parts of some of the matches, in order. */
  toContainText: textMatcher<ExpectedTexts>('toContainText', { ...TEXT, substring: true }),

  /** Exactly what a field, combo box, slider or progress bar holds. */
  toHaveValue: textMatcher('toHaveValue', VALUE),

  /** The title of a window, or of an app's main window. */
  toHaveTitle: textMatcher<ExpectedText, Window | Locator | App>('toHaveTitle', NAME),

  /** The element's accessible name. */
  toHaveAccessibleName: textMatcher('toHaveAccessibleName', NAME),

  /** The element's accessible description. */
  toHaveAccessibleDescription: textMatcher('toHaveAccessibleDescription', DESCRIPTION),

  /** The number of matches. */
  toHaveCount: matcher((expected: number, options?: MatcherOptions) => {
    checkArgument('expect.toHaveCount: the count', expected, Rule.index);
    return {
      name: 'toHaveCount',
      options,
      many: true,
      expected: String(expected),
      judge: ({ length }) => ({ holds: length === expected, received: String(length) }),
    };
  }),

  /** The element has a role that a selector with this one would match. */
  toHaveRole: matcher((expected: RoleName, options?: MatcherOptions) => {
    const role = roleNamed(String(expected));
    const roleRule = Rule.of('the name of a role', () => role !== undefined);
    checkArgument('expect.toHaveRole: the role', expected, roleRule);
    return {
      name: 'toHaveRole',
      options,
      expected,
      judge: ofElement((element) => ({ holds: role && kindsOf(role).includes(element.role), received: element.role })),
    };
  }),
};
