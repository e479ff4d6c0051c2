/** The HTML reporter replaces an earlier report's files, and nothing else. */
import { mkdir, readdir, readlink, rm, symlink } from 'node:fs/promises';
import path from 'node:path';
import { paneproof, ROOT } from '../programs.ts';
import { config, expect, project, test } from './project.ts';

const TRACE = path.join(ROOT, 'tests/samples/trace-v1/trace.jsonl');
const FOLDER = 'test-results/report';

async function reporting() {
  const made = await project({
    ...config(`{ reporter: [['html', { outputFolder: '${FOLDER}' }]] }`),
    'a.spec.ts': `test('one', async ({}, info) => {
      await info.attach('note', { body: process.env.NOTE });
      info.attachments.push({ name: 'trace', contentType: 'application/x-ndjson', path: ${JSON.stringify(TRACE)} });
    });`,
  });
  const report = (NOTE: string) => paneproof(['test'], { cwd: made.cwd, env: { NOTE } });
  return { ...made, report, folder: path.join(made.cwd, FOLDER) };
}

test("the user's files in data/ and traces/ stay, even with names like the report's", async () => {
  const { report, folder, read, write } = await reporting();
  await report('first');
  const [stale] = await readdir(path.join(folder, 'data'));
  const mine = ['data/table.csv', `data/${'0'.repeat(32)}.png`, 'traces/1.html', 'traces/old/a.txt'];
  await write(Object.fromEntries(mine.map((name) => [`${FOLDER}/${name}`, 'mine'])));
  await report('second');
  expect((await report('third')).status).toBe(0);

  for (const name of mine) expect(await read(`${FOLDER}/${name}`), name).toBe('mine');
  expect((await readdir(path.join(folder, 'traces'))).sort()).toEqual(['1.html', '2.html', 'old']);
  const data = await readdir(path.join(folder, 'data'));
  expect(data).toHaveLength(3);
  expect(data).not.toContain(stale);
});

test('a link in place of data/ stops the run, and stays', async () => {
  const { cwd, report, folder } = await reporting();
  await report('first');
  await rm(path.join(folder, 'data'), { recursive: true });
  await mkdir(path.join(cwd, 'mine'));
  await symlink(path.join(cwd, 'mine'), path.join(folder, 'data'), 'junction');

  expect(await report('second')).toMatchObject({ status: 2, stderr: expect.stringContaining('"data" is a link') });
  expect(await readlink(path.join(folder, 'data'))).toContain('mine');
});

test("a folder of the user's inside outputDir is refused too", async () => {
  const { report, read, write } = await reporting();
  await write({ [`${FOLDER}/index.html`]: 'mine' });

  expect(await report('first')).toMatchObject({ status: 2, stderr: expect.stringContaining('no earlier report') });
  expect(await read(`${FOLDER}/index.html`)).toBe('mine');
});
