import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { STATES } from '../element.js';
import { ROLES } from '../roles.js';
import { parseSelector } from './parse.js';
import { printSelector } from './print.js';
import { ATTRIBUTES, NESTED_PARTS, TEXT_PARTS, toPattern } from './syntax.js';

const SEEDED = { seed: 20_260_101, numRuns: 5000 };

// Pieces that mean something in a selector, so that texts are as awkward as they can be.
const piece = fc.oneof(
  fc.constantFrom(
    ' >> ',
    '>>',
    ' ',
    '"',
    '\\',
    '/',
    '/i',
    '(',
    ')',
    '[',
    ']',
    ':',
    '#',
    '=',
    '*',
    'nth=1',
    'has=(',
    '\n',
    '\t',
    'é',
    '世',
    '🙂',
    '…',
  ),
  fc.string({ maxLength: 3 }),
);
const text = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(''));
const escaped = text.map((each) => each.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
const regex = fc
  .tuple(
    fc.array(fc.oneof(escaped, fc.constantFrom('[(/]', '(a|b)', '\\d+', '[^)]')), { maxLength: 3 }),
    fc.subarray(['i', 'm', 's', 'u']),
  )
  .map(([pieces, flags]) => toPattern(new RegExp(pieces.join(''), flags.join(''))));
const pattern = fc.oneof(fc.record({ kind: fc.constantFrom('loose', 'exact'), text }), regex);
const filter = fc.oneof(
  fc.record({ state: fc.constantFrom(...STATES), is: fc.boolean() }),
  fc.constant({ state: 'hidden', is: 'any' }),
  fc.record({ attribute: fc.constantFrom(...ATTRIBUTES), pattern }),
);
const { selector } = fc.letrec((tie) => ({
  selector: fc.array(tie('part'), { minLength: 1, maxLength: 3 }),
  part: fc.oneof(
    { maxDepth: 3 },
    fc.record(
      {
        kind: fc.constant('role'),
        role: fc.constantFrom(...ROLES),
        id: text,
        filters: fc.array(filter, { maxLength: 2 }),
        name: pattern,
      },
      { requiredKeys: ['kind', 'filters'] },
    ),
    fc.record({ kind: fc.constantFrom(...TEXT_PARTS), pattern }),
    fc.record({ kind: fc.constant('nth'), index: fc.integer() }),
    fc.record({ kind: fc.constant('cell'), row: fc.nat(), column: fc.oneof(fc.nat(), text) }),
    fc.record({ kind: fc.constant('window'), which: fc.oneof(fc.constant('main'), fc.nat()) }),
    fc.record({ kind: fc.constantFrom(...NESTED_PARTS), selector: tie('selector') }),
  ),
}));

test('every selector parses back from its text', () => {
  fc.assert(
    fc.property(selector, (parts) => void expect(parseSelector(printSelector(parts))).toEqual(parts)),
    SEEDED,
  );
});

test('any text is refused as a selector, or parses to one that survives printing', () => {
  const soup = fc.array(fc.oneof(piece, fc.constantFrom('button', 'button:', 'text=', '[checked]', 'or=(')), {
    maxLength: 8,
  });
  let accepted = 0;
  fc.assert(
    fc.property(soup, (pieces) => {
      let parts: ReturnType<typeof parseSelector>;
      try {
        parts = parseSelector(`button:${pieces.join('')}`);
      } catch (error) {
        return void expect(error).toMatchObject({ code: 'INVALID_SELECTOR' });
      }
      accepted++;
      expect(parseSelector(printSelector(parts))).toEqual(parts);
    }),
    SEEDED,
  );
  expect(accepted).toBeGreaterThan(SEEDED.numRuns / 4);
});

test.each([
  'button:Save',
  'button:"Save"',
  'button:""',
  'button:/^Save( As)?/i',
  '*:Ready',
  'textbox',
  '#amountBox',
  'textbox#"a:b"',
  'checkbox[checked]:Remember me',
  'checkbox[checked=false][value="x"][class="y"][description="z"]',
  'dialog:Save As >> button:Save',
  'listitem >> nth=-1',
  'button:*',
  'button:/',
  'text:/usr/bin [1]',
  'row >> has=(button:OK (1))',
  'table >> cell=2,1',
])('%s prints as it is written', (source) => {
  expect(printSelector(parseSelector(source))).toBe(source);
});

test.each([
  ['Edit:Name', 'textbox:Name'],
  ['TabItem', 'tab'],
  ['Tab', 'tab'],
  ['LISTBOX >> option', 'list >> listitem'],
  ['  grid   >>   gridcell[ selected = true ]: x ', 'table >> cell[selected]:x'],
])('%s means %s', (source, canonical) => {
  expect(printSelector(parseSelector(source))).toBe(canonical);
});

describe('a bad selector', () => {
  test('names the position and the nearest role', () => {
    expect(() => parseSelector('dialog >> buton:Save')).toThrow(
      expect.objectContaining({
        code: 'INVALID_SELECTOR',
        message: [
          'Invalid selector: unknown role "buton" at position 10. Did you mean "button"?',
          '  dialog >> buton:Save',
          '            ^',
        ].join('\n'),
      }),
    );
  });

  test.each([
    ['checkbox[cheked]', 'unknown state "cheked" at position 9. Did you mean "checked"?'],
    ['button[enabled]', 'Write [disabled=false].'],
    ['Open file', 'To find an element by its name alone, write *:Open file'],
    ['button=Save', 'A name follows a colon: button:Name.'],
    ['button:"Save', 'a string without its closing quote at position 7'],
    ['button:"Save"[checked]', 'Filters stand before the colon'],
    ['button:/(/', 'a bad regular expression (unterminated group) at position 7'],
    ['button:', 'expected a name at position 7'],
    ['dialog>>button', 'unexpected ">" at position 6'],
    ['dialog >> ', 'expected a role'],
    ['row >> has=(button', 'expected ")" at position 18'],
    ['button >> nth=last', 'expected a whole number at position 14'],
    ['', 'expected a role, "*" or "#id" at position 0'],
    [undefined, 'expected a string, got undefined'],
  ])('%s says: %s', (source, problem) => {
    expect(() => parseSelector(source)).toThrow(problem);
  });

  test('that is too long or too deep is refused', () => {
    expect(() => parseSelector(`button:${'x'.repeat(100_000)}`)).toThrow(
      expect.objectContaining({ code: 'LIMIT_EXCEEDED' }),
    );
    expect(() => parseSelector('has=('.repeat(1000))).toThrow('may have 100 levels');
  });
});
