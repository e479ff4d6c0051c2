import { checkArgument, checkOptions, isTarget, type Locator, Rule } from '@paneproof/engine';
import type { Colour } from '@paneproof/vision';
import type { MatcherOptions } from '../matchers/assert.js';
import type { ScreenshotTolerance } from './snapshot-test.js';

export interface ScreenshotMatcherOptions extends ScreenshotTolerance, MatcherOptions {
  /** Locators whose matches are painted over, for what differs from run to run. */
  mask?: readonly Locator[];
  /** The colour of the masks, as `#RGB` or `#RRGGBB`. Defaults to pink, `#FF00FF`. */
  maskColor?: string;
}

/** A file name that ends in `.png`, or the folders and the name of one. */
export type ScreenshotName = string | readonly string[];

const PINK = '#FF00FF';
const TOLERANCE_RULES = { threshold: Rule.ratio, maxDiffPixels: Rule.index, maxDiffPixelRatio: Rule.ratio };
const RULES = {
  ...TOLERANCE_RULES,
  timeout: Rule.timeout,
  mask: Rule.listOf(Rule.of('a paneproof locator', (value) => isTarget(value) && 'nth' in (value as object))),
  maskColor: Rule.of("a colour such as '#FF00FF'", (value) => /^#([\da-f]{3}){1,2}$/i.test(String(value))),
};
const nameRule = Rule.of('a string or an array of strings', (value) =>
  Rule.listOf(Rule.string).accepts([value].flat()),
);

/** Checks what the matcher was given, and fills in the config's defaults. */
export function readScreenshotArguments(
  first: ScreenshotName | ScreenshotMatcherOptions | undefined,
  second: ScreenshotMatcherOptions | undefined,
  defaults: ScreenshotTolerance = {},
) {
  const isNamed = typeof first !== 'object' || Array.isArray(first);
  const name = isNamed ? (first as ScreenshotName | undefined) : undefined;
  const given = isNamed ? second : (first as ScreenshotMatcherOptions);
  if (name !== undefined) checkArgument('the name', name, nameRule);
  checkOptions(given, RULES);
  const { timeout, mask = [], maskColor = PINK, ...own } = given ?? {};
  // Playwright's config may hold more, which is for its web matcher.
  const tolerance: ScreenshotTolerance = {
    threshold: own.threshold ?? defaults.threshold,
    maxDiffPixels: own.maxDiffPixels ?? defaults.maxDiffPixels,
    maxDiffPixelRatio: own.maxDiffPixelRatio ?? defaults.maxDiffPixelRatio,
  };
  checkOptions(tolerance, TOLERANCE_RULES);
  return { name, timeout, mask, maskColour: parseColour(maskColor), tolerance };
}

function parseColour(colour: string): Colour {
  const digits = colour.slice(1);
  const [red = 0, green = 0, blue = 0] = Buffer.from(
    digits.length === 3 ? digits.replace(/./g, '$&$&') : digits,
    'hex',
  );
  return [red, green, blue];
}
