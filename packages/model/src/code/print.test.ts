// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these texts must stay as they are
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { printStatement, printTest } from './print.js';
import { secretVariable } from './statement.js';

const AsyncFunction = (async () => {}).constructor;
const BIOME = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
const HOME = '/tmp/recorded/home';

const fileOf = (statements, more = {}) =>
  printTest({ title: 'test', runner: 'test', app: { launch: { command: 'pad' } }, home: HOME, statements, ...more });

/** Runs a generated file against mocks, and returns the calls that it made. */
async function callsOf(source, env = {}) {
  const calls = [];
  const spy = new Proxy(
    {},
    { get: (_, name) => (name === 'then' ? undefined : (...args) => calls.push([name, ...args]) && spy) },
  );
  let body = (_) => {};
  const declare = Object.assign((_, given) => (body = given), { use: (options) => calls.push(['use', options]) });
  await AsyncFunction('test', 'expect', 'process', source.replace(/^import .*/, ''))(declare, () => spy, { env });
  await body({ app: spy, desktop: { home: '/another' } });
  return calls;
}

const tricky = fc.string({
  unit: fc.oneof(
    fc.constantFrom(...'\'"`\\${}\n\r\u2028\u202e\0\ud800 a', '${process.exit()}', '*/', '</script>'),
    fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
  ),
  minLength: 1,
});

test('any text stays text, wherever it stands', () =>
  fc.assert(
    fc.asyncProperty(tricky, async (text) => {
      const source = fileOf(
        [
          { on: text, call: 'fill', args: [text] },
          { comment: text },
          { on: '', call: 'chooseFile', args: [text + HOME + text] },
          { on: '', expect: 'toMatchAriaSnapshot', args: [text] },
        ],
        { title: text, app: { launch: { command: text, env: { options: { [text]: text } } } } },
      );
      expect(await callsOf(source)).toEqual([
        ['use', { appOptions: { command: text, env: { [text]: text } } }],
        ['locator', text],
        ['fill', text],
        ['chooseFile', `${text}/another${text}`],
        ['toMatchAriaSnapshot', `\n    ${text.replaceAll('\n', '\n    ')}\n  `],
      ]);
      expect(source).not.toMatch(/[\u2028\u202e\0\r]/);
    }),
    { numRuns: 500, examples: [['__proto__']] },
  ));

test('a secret comes from the environment, and a missing one is named', async () => {
  const source = fileOf([{ on: 'textbox:Pwd', call: 'fill', args: [{ secret: secretVariable('Pwd:') }] }]);

  expect(await callsOf(source, { TEST_PWD: 'hunter2' })).toContainEqual(['fill', 'hunter2']);
  await expect(callsOf(source)).rejects.toThrow('Set TEST_PWD.');
  expect(['Répéter le mot de passe', '密码', ''].map(secretVariable)).toEqual([
    'TEST_REPETER_LE_MOT_DE',
    'TEST_PASSWORD',
    'TEST_PASSWORD',
  ]);
});

test('different secrets get different variables, also where the app repeats them', async () => {
  const fill = (text) => ({ on: 'textbox', call: 'fill', args: [{ secret: 'TEST_PASSWORD', text }] });
  const repeated = { on: 'text:old-one', expect: 'toHaveText', args: [`db://new$one@${HOME}`] };
  const source = fileOf([fill('old-one'), fill('new$one'), fill('old-one'), repeated]);

  expect(source).not.toMatch(/old-one|new\$one/);
  expect(
    (await callsOf(source, { TEST_PASSWORD: 'a', TEST_PASSWORD_2: 'b' })).slice(1).map(([, text]) => text),
  ).toEqual(['textbox', 'a', 'textbox', 'b', 'textbox', 'a', 'text:a', 'db://b@/another']);
});

test('one statement can stand alone', () => {
  expect(printStatement({ on: 'window=main', expect: 'toHaveTitle', args: ["Ada's"] })).toBe(
    `await expect(app.window()).toHaveTitle("Ada's");`,
  );
});

test('Biome finds nothing to change, however long the lines are', () => {
  const statements = [1, 30, 60, 75, 82, 88, 95, 105, 140].flatMap((length) => {
    const [on, text] = [`button:${'s'.repeat(length)}`, 't'.repeat(length)];
    const position = { options: { x: 10, y: 20 } };
    return [
      { on, call: 'click' },
      { on, call: 'click', args: [{ options: { button: 'right', modifiers: ['Shift'], position } }] },
      { on, call: 'fill', args: [text] },
      { on: 'textbox', call: 'fill', args: [text] },
      { on: 'textbox', call: 'fill', args: ['世'.repeat(length)] },
      { on: 'textbox', call: 'fill', args: [`${HOME}/${text}`] },
      { on, call: 'dragTo', args: [{ locator: on }] },
      { on, call: 'dragTo', args: [{ locator: on }, { options: { sourcePosition: position } }] },
      { on: 'window=main', call: 'pressSequentially', args: [text] },
      { on: '', call: 'selectMenu', args: [['File', text, text]] },
      { on, expect: 'toBeChecked', not: true },
      { on, expect: 'toHaveText', args: [text] },
      { on, expect: 'toHaveText', args: ['t'] },
      { on, expect: 'toMatchAriaSnapshot', args: [`- button "${text}"\n- text: a`] },
    ];
  });
  const sources = [
    fileOf(statements, { app: { launch: { command: 'c'.repeat(70), args: ['a'.repeat(70), 'b'.repeat(70)] } } }),
    fileOf([], { app: { attach: { name: 'pad' } }, desktopOptions: { scale: 2 } }),
  ];
  for (const input of sources) {
    const args = [BIOME, 'check', '--write', '--stdin-file-path=generated.spec.ts'];
    expect(input).toBe(execFileSync(process.execPath, args, { input, encoding: 'utf8' }));
  }
});
