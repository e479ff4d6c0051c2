import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, test } from 'paneproof/playwright';
import { node, paneproof, ROOT, writeFiles } from '../programs.ts';

const names = [
  'README.md',
  'CONTRIBUTING.md',
  ...(await readdir(path.join(ROOT, 'docs'))).map((name) => `docs/${name}`),
].filter((name) => name.endsWith('.md'));
const pages = await Promise.all(
  names.map(async (name) => ({ name, text: await readFile(path.join(ROOT, name), 'utf8') })),
);

/** What an example without imports may take for granted. */
const GIVEN = `import { expect, test } from 'paneproof/playwright';
declare const app: import('paneproof').App;
declare const desktop: import('paneproof').Desktop;
`;

test('the examples in the docs type-check', async () => {
  test.setTimeout(120_000);
  const examples = pages.flatMap(({ name, text }) =>
    [...text.matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], index) => [
      `${name}-${index + 1}.ts`,
      /^import /m.test(code) ? code : GIVEN + code,
    ]),
  );
  const tsconfig = {
    extends: path.join(ROOT, 'tsconfig.base.json'),
    compilerOptions: { noEmit: true, noUnusedLocals: false },
  };
  const cwd = await writeFiles(test.info().outputPath(), {
    ...Object.fromEntries(examples),
    'tsconfig.json': JSON.stringify(tsconfig),
  });

  expect(examples.length).toBeGreaterThan(5);
  expect(await node([path.join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc')], { cwd })).toMatchObject({
    status: 0,
    stdout: '',
  });
});

test('the docs have every rule of an audit, with its severity and criterion', async () => {
  const { data } = JSON.parse((await paneproof(['audit', '--list-rules', '--json'])).stdout);
  const page = pages.find(({ name }) => name === 'docs/audit-rules.md')?.text ?? '';

  const rows = [...page.matchAll(/^\| `([\w-]+)` *\| (\w+) *\| ([\d.]+) /gm)];
  expect(rows.map(([, id, severity, wcag]) => ({ id, severity, wcag }))).toEqual(
    data.map(({ id, severity, wcag }: Record<string, string>) => ({ id, severity, wcag })),
  );
});

test('the links in the docs lead somewhere', () => {
  const links = pages.flatMap(({ name, text }) =>
    [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => path.join(path.dirname(name), target)),
  );

  expect(links.length).toBeGreaterThan(5);
  expect(links.filter((link) => !existsSync(path.join(ROOT, link)))).toEqual([]);
});
