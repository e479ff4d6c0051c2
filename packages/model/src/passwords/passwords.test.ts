import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shorten } from '../element.js';
import { redactSource, redactSourceWarily } from './source.js';
import { TypedTexts, typedTexts } from './typed-texts.js';

function knowing(...passwords) {
  const texts = new TypedTexts();
  for (const text of passwords) texts.addPassword({ text });
  return texts;
}

test('a text that is cut short does not keep the start of a password', () => {
  typedTexts.addPassword({ text: 'correct horse battery' });
  expect(shorten('ftp://me:correct horse battery@a.host.with.a.long.name', 20)).toBe('ftp://me:•••@a.host…');
});

test('output whose start was dropped does not begin with the end of a password', () => {
  const output = '[7 earlier characters dropped]\n horse battery\nnext';

  expect(knowing('correct horse battery').redactOutput(output)).toBe('[7 earlier characters dropped]\n•••\nnext');
  expect(knowing().redactOutput(output)).toBe(output);
});

test('any password is masked as it is, and as JSON and source spell it', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', minLength: 3, maxLength: 30 }), (password) => {
      const texts = knowing(password);
      const escaped = [...password].map((character) => `\\u{${character.codePointAt(0).toString(16)}}`).join('');
      const json = (text) => JSON.stringify(text).slice(1, -1);
      for (const spelling of [password, json(password), json(json(password)), escaped])
        expect(texts.redact(spelling).replaceAll('\n', '')).toBe('•••');
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('any password is masked in a URL, in a form and in Base64 with anything around it', () => {
  const any = (minLength) => fc.string({ unit: 'grapheme', minLength, maxLength: 20 });
  fc.assert(
    fc.property(any(6), any(0), any(0), (password, before, after) => {
      const texts = knowing(password);
      const form = new URLSearchParams({ p: password }).toString().slice(2);
      for (const spelling of [encodeURIComponent(password), form, encodeURIComponent(form.replaceAll('+', '%20'))])
        expect(texts.redact(spelling)).toBe('•••');
      for (const encoding of ['base64', 'base64url'] as const) {
        const encoded = Buffer.from(before + password + after).toString(encoding);
        const left = texts.redact(encoded).replace('•••', '').length;
        expect(encoded.length - left).toBeGreaterThanOrEqual((Buffer.byteLength(password) * 4) / 3);
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('a password is masked also once its white space has been collapsed', () => {
  expect(knowing('Zq7p  Kx9w', ' hunter2\n').redact('"Bad Zq7p Kx9w", "hunter2"')).toBe('"Bad •••", "•••"');
});

test('a long token is masked in each spelling', () => {
  const token = Array.from({ length: 150 }, (_, at) => `${at}/é+`).join('');
  const texts = knowing(token);
  expect(texts.redact(encodeURIComponent(token))).toMatch(/^•+$/);
  expect(texts.redact(Buffer.from(token).toString('base64'))).toMatch(/^(•+.{0,2})+$/);
});

test('a password that is the start of another leaves none of the longer', () => {
  expect(knowing('hunter', 'hunter2000').redact('hunter2000, hunter')).toBe('•••, •••');
});

test('a password of many backslashes is quickly not found, and a very long one is found', () => {
  const long = 'k'.repeat(100_000);
  expect(knowing(`${'\\'.repeat(40)}x`).redact('\\'.repeat(200))).toBe('\\'.repeat(200));
  expect(knowing(long).redactOutput(`<${long}>`)).toBe('<•••>');
});

test('keys that are pressed one by one leave no rest of the password in what was masked on the way', () => {
  const texts = knowing();
  let text = 'keyboard keys!42';
  for (let length = 1; length <= 7; length++) {
    texts.addPassword({ text: 'keys!42'.slice(0, length), unfinished: true });
    text = texts.redact(text);
  }
  expect(text).toBe('keyboard •••');
});

test('output loses each start of a password too, but no longer word', () => {
  expect(knowing('hunter2').redactOutput('"hun" "hunt" "hunter" "hunting"')).toBe('"•••" "•••" "•••" "hunting"');
});

test('data keeps its structure, whatever the password is', () => {
  const element = { role: 'button', name: 'a button', children: [{ role: 'button', name: 'button' }] };
  expect(knowing('button').redactData(element, new Set(['role']))).toEqual({
    role: 'button',
    name: 'a •••',
    children: [{ role: 'button', name: '•••' }],
  });
});

test('source keeps its lines, and a short password is masked only where it is typed', () => {
  const source = "login('hun' +\n  'ter2');\nfield.fill('a'); // a field";
  expect(redactSource(source, knowing('hunter2', 'a'))).toBe("login('•••\n');\nfield.fill('•••'); // a field");
});

test('a literal that may be a password is masked until it has gone into a plain field', () => {
  const texts = knowing();
  const source = `name.fill('Ada'); pin.pressSequentially("1234"); pin.press('5'); pin.press('Enter'); pin.fill('');
    const user = { name: 'Ada', password: 'x1' }; const ADMIN_SECRET = \`x2\`;`;
  texts.addPlain('Ada');

  expect(redactSourceWarily(source, texts)).toBe(
    `name.fill('Ada'); pin.pressSequentially("•••"); pin.press('•••'); pin.press('Enter'); pin.fill('');
    const user = { name: 'Ada', password: '•••' }; const ADMIN_SECRET = \`•••\`;`,
  );
});

test('a text that is put together is known by its start', () => {
  const texts = knowing();
  const source = "a.fill('Hello ' + x); b.fill(`Hello $\u007bx}`); c.fill('Hello '); d.fill('Bye ' + x);";
  texts.addPlain('Hello Ada');

  expect(redactSourceWarily(source, texts)).toBe(source.replace("'Hello ')", "'•••')").replace('Bye ', '•••'));
});
