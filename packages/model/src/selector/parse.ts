import { STATES } from '../element.js';
import { PaneproofError } from '../errors.js';
import { ROLE_NAMES, roleNamed } from '../roles.js';
import { didYouMean } from '../similarity.js';
import { Scanner } from './scanner.js';
import { checkSelectorDepth, checkSelectorLength } from './size.js';
import {
  ATTRIBUTES,
  type Filter,
  NESTED_PARTS,
  OCR_LANGUAGE,
  type Part,
  type RolePart,
  type Selector,
  TEXT_PARTS,
} from './syntax.js';

const KEYWORDS = [...TEXT_PARTS, ...NESTED_PARTS, 'nth', 'cell', 'window', 'ocr'];
const INDEX = /\d{1,15}/y;

/** Reads a selector, or throws `INVALID_SELECTOR` with the position of the mistake. */
export function parseSelector(source: string): Selector {
  if (typeof source !== 'string') {
    throw new PaneproofError('INVALID_SELECTOR', `Invalid selector: expected a string, got ${typeof source}.`);
  }
  checkSelectorLength(source.length);
  const scanner = new Scanner(source);
  const selector = parseChain(scanner);
  if (scanner.position < source.length) failAfterPart(scanner);
  return selector;
}

function failAfterPart(scanner: Scanner): never {
  const advice = scanner.peek(/\[/y)
    ? ' Filters stand before the colon, as in checkbox[checked]:Name.'
    : ' A name follows a colon, and " >> " with its spaces joins two parts.';
  return scanner.fail(`unexpected ${JSON.stringify(scanner.source[scanner.position])}`, { advice });
}

function parseChain(scanner: Scanner): Selector {
  const parts: Part[] = [];
  do {
    scanner.take(/\s*/y);
    parts.push(parsePart(scanner));
  } while (scanner.take(/\s+>> /y));
  scanner.take(/\s*/y);
  return parts;
}

function isOneOf<T extends string>(choices: readonly T[], word: string): word is T {
  return (choices as readonly string[]).includes(word);
}

function parsePart(scanner: Scanner): Part {
  const at = scanner.position;
  if (scanner.take(/ocr(?=[=[])/y)) return parseOcr(scanner);
  const kind = scanner.take(/[a-z-]+=/iy)?.slice(0, -1);
  if (kind === undefined) return parseRolePart(scanner);
  if (isOneOf(TEXT_PARTS, kind)) return { kind, pattern: scanner.pattern('a text') };
  if (isOneOf(NESTED_PARTS, kind)) return { kind, selector: parseNested(scanner) };
  if (kind === 'nth') return { kind, index: Number(scanner.expect(/-?\d{1,15}/y, 'a whole number')) || 0 };
  if (kind === 'cell') return parseCell(scanner);
  if (kind === 'window') {
    return { kind, which: scanner.take(/main/y) ? 'main' : Number(scanner.expect(INDEX, '"main" or a window id')) };
  }
  const advice = roleNamed(kind) ? ` A name follows a colon: ${kind}:Name.` : didYouMean(kind, KEYWORDS);
  return scanner.fail(`unknown keyword "${kind}"`, { at, advice });
}

function parseNested(scanner: Scanner): Selector {
  scanner.expect(/\(/y, '"("');
  checkSelectorDepth(++scanner.depth);
  const selector = parseChain(scanner);
  scanner.expect(/\)/y, '")"');
  scanner.depth--;
  return selector;
}

function parseOcr(scanner: Scanner): Part {
  const language = scanner.take(/\[/y) && scanner.expect(OCR_LANGUAGE, 'a language such as deu');
  scanner.expect(language ? /\]=/y : /=/y, '"]="');
  return { kind: 'ocr', pattern: scanner.pattern('a text'), ...(language ? { language } : {}) };
}

function parseCell(scanner: Scanner): Part {
  const row = Number(scanner.expect(INDEX, 'a row number'));
  scanner.expect(/\s*,\s*/y, 'a comma and a column');
  const column = scanner.string() ?? Number(scanner.expect(INDEX, 'a column number or a quoted header'));
  return { kind: 'cell', row, column };
}

function parseRolePart(scanner: Scanner): RolePart {
  const at = scanner.position;
  const part: RolePart = { kind: 'role', filters: [] };
  const word = scanner.take(/\*|[\p{L}\p{N}_-]+/uy);
  if (word === undefined && !scanner.peek(/[#[]/y)) scanner.fail('expected a role, "*" or "#id"');
  if (word !== undefined && word !== '*') part.role = roleNamed(word) ?? failOnRole(scanner, word, at);
  for (;;) {
    if (scanner.take(/\[\s*/y)) part.filters.push(parseFilter(scanner));
    else if (part.id === undefined && scanner.take(/#/y))
      part.id = scanner.string() ?? scanner.expect(/[\w.-]+/y, 'an id');
    else break;
  }
  if (scanner.take(/:/y)) part.name = scanner.pattern('a name');
  return part;
}

function failOnRole(scanner: Scanner, word: string, at: number): never {
  const standsAlone = !scanner.peek(/[:#[]/y);
  scanner.position = at;
  const asName = standsAlone ? ` To find an element by its name alone, write *:${scanner.bare()}` : '';
  const advice = didYouMean(word, ROLE_NAMES) + asName;
  return scanner.fail(`unknown role "${word}"`, {
    at,
    advice: advice || ' "paneproof snapshot" shows the roles in an app.',
  });
}

function parseFilter(scanner: Scanner): Filter {
  const at = scanner.position;
  const word = scanner.expect(/[a-z]+/iy, 'a state or attribute').toLowerCase();
  let filter: Filter;
  if (isOneOf(STATES, word)) {
    const values = word === 'hidden' ? /true|false|any/y : /true|false/y;
    const value = scanner.take(/\s*=\s*/y) ? scanner.expect(values, '"true" or "false"') : 'true';
    filter = { state: word, is: value === 'any' ? value : value === 'true' };
  } else if (isOneOf(ATTRIBUTES, word)) {
    const kind = scanner.expect(/\s*\*?=\s*/y, '"=" and a value').includes('*') ? 'loose' : 'exact';
    const regex = kind === 'exact' ? scanner.regex() : undefined;
    const pattern = regex ?? { kind, text: scanner.string() ?? scanner.expect(/[\w.-]+/y, 'a quoted value') };
    filter = { attribute: word, pattern };
  } else {
    const opposite = word === 'enabled' ? ' Write [disabled=false].' : '';
    const advice = opposite || didYouMean(word, [...STATES, ...ATTRIBUTES]) || ` The states are: ${STATES.join(', ')}.`;
    return scanner.fail(`unknown state "${word}"`, { at, advice });
  }
  scanner.expect(/\s*\]/y, '"]"');
  return filter;
}
