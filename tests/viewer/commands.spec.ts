/** What `show-trace`, `show-report` and the reporter take, serve and refuse. */
import { once } from 'node:events';
import { readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import path from 'node:path';
import { zipSync } from 'fflate';
import { paneproof, writeFiles } from '../programs.ts';
import { config, project } from '../runner/project.ts';
import { copyOfSample, expect, SAMPLE, test } from './pages.ts';

const resources = await readdir(path.join(SAMPLE, 'resources'));

/** Unlike `fetch`, this sends the path and the headers as they are given. */
async function ask(url: string, address: string, options = {}) {
  const [response] = await once(request(url, { path: address, ...options }).end(), 'response');
  return { status: response.statusCode, body: Buffer.concat(await response.toArray()), headers: response.headers };
}

async function zipOfSample(prefix: string, separator: string) {
  const names = ['trace.jsonl', ...resources.map((name) => `resources/${name}`)];
  const entries = names.map(async (name) => [
    (prefix + name).replaceAll('/', separator),
    await readFile(path.join(SAMPLE, name)),
  ]);
  return zipSync(Object.fromEntries(await Promise.all(entries)));
}

test('a trace gives the same page from its file, a zip, a zipped zip and a page', async () => {
  const cwd = await writeFiles(test.info().outputPath(), { 'old.html': '' });
  const dataOf = async (trace: string, out: string) => {
    expect(await paneproof(['show-trace', trace, '--out', out], { cwd })).toMatchObject({ status: 0, stderr: '' });
    return (await readFile(path.join(cwd, out), 'utf8')).split('id="events-0"')[1];
  };
  await writeFile(path.join(cwd, 'artifact (1).zip'), await zipOfSample('a-test/desktop-trace/', '/'));
  await writeFile(path.join(cwd, 'twice.zip'), zipSync({ 'inner.zip': await zipOfSample('trace/', '\\') }));

  const whole = await dataOf(path.join(SAMPLE, 'trace.jsonl'), 'old.html');
  expect(resources.filter((name) => !whole.includes(`id="${name}"`))).toEqual([]);
  for (const trace of ['artifact (1).zip', 'twice.zip', 'old.html'])
    expect((await dataOf(trace, 'new.html')) === whole, trace).toBe(true);
});

test('what is no trace or report gets a clear message', async () => {
  const sample = await readFile(path.join(SAMPLE, 'trace.jsonl'), 'utf8');
  const cwd = await writeFiles(test.info().outputPath(), {
    'newer/trace.jsonl': sample.replace('"version":1', '"version":2'),
    'notes/index.html': '<p>Hello</p>\n',
  });
  await writeFile(path.join(cwd, 'cut.zip'), (await zipOfSample('', '/')).subarray(0, 5000));
  const cases: [string[], number, string][] = [
    [['show-trace', 'newer'], 1, 'is a trace of version 2, and this paneproof reads up to version 1'],
    [['show-trace', 'notes/index.html', '--out', 'out.html'], 1, 'notes/index.html is not a paneproof trace'],
    [['show-trace', 'notes'], 1, 'notes holds no paneproof trace'],
    [['show-trace', 'cut.zip'], 1, 'cut.zip is a damaged or incomplete zip'],
    [['show-trace', SAMPLE, '--out', 'newer/trace.jsonl'], 2, 'must end in .html'],
    [['show-report', 'notes'], 1, 'there is no paneproof report at notes'],
  ];

  for (const [args, status, message] of cases)
    expect(await paneproof(args, { cwd })).toEqual({ status, stdout: '', stderr: expect.stringContaining(message) });
  expect(await readdir(cwd)).toEqual(['cut.zip', 'newer', 'notes']);
});

test('the server listens on loopback, and serves nothing outside the trace', async ({ serve }) => {
  const trace = await copyOfSample('trace');
  const [kept, linked] = resources;
  const secret = path.join(await writeFiles(test.info().outputPath(), { 'secret.txt': 'secret' }), 'secret.txt');
  await writeFiles(trace, { 'notes.txt': 'secret', 'resources/notes.txt': 'secret' });
  await rm(path.join(trace, 'resources', linked));
  await symlink(secret, path.join(trace, 'resources', linked));
  const url = await serve('show-trace', trace, '--no-open');
  const { port } = new URL(url);

  const sockets =
    (await readFile('/proc/net/tcp', 'utf8')) + (await readFile('/proc/net/tcp6', 'utf8').catch(() => ''));
  const listening = new RegExp(`\\w+(?=:${Number(port).toString(16).padStart(4, '0')} 0+:0000 0A)`, 'gi');
  expect(sockets.match(listening), '127.0.0.1, as the kernel writes it').toEqual(['0100007F']);

  expect(await ask(url, `/traces/0/resources/${kept}`)).toMatchObject({
    status: 200,
    body: await readFile(path.join(SAMPLE, 'resources', kept)),
    headers: { 'content-type': 'application/octet-stream', 'x-content-type-options': 'nosniff' },
  });
  const outside = [
    `resources/${linked}`,
    'resources/notes.txt',
    'notes.txt',
    '../secret.txt',
    'resources/../../secret.txt',
    'resources/..%2f..%2fsecret.txt',
    `resources/${secret}`,
  ];
  for (const name of outside) expect((await ask(url, `/traces/0/${name}`)).status, name).toBe(404);
  expect((await ask(url, '/', { headers: { host: `example.test:${port}` } })).status).toBe(403);
  expect((await ask(url, '/', { headers: { host: 'localhost:8080' } })).status, 'behind a tunnel').toBe(200);
  expect((await ask(url, '/', { method: 'POST' })).status).toBe(405);

  const page = test.info().outputPath('page.html');
  await paneproof(['show-trace', trace, '--out', page]);
  expect(await readFile(page, 'utf8')).not.toContain(`id="${linked}"`);
  expect(await paneproof(['show-trace', trace, '--port', port])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`port ${port}: it is in use`),
  });
});

test('the reporter replaces an earlier report, and no other folder', async ({ serve }) => {
  const { cwd, write, read } = await project({
    ...config("{ reporter: [['json'], ['html', { outputFolder: 'my report' }]] }"),
    'a.spec.ts': "test('one', ({}, info) => info.attach('note', { body: process.env.NOTE }));",
    'site/index.html': 'Mine',
  });
  const run = (env: NodeJS.ProcessEnv) => paneproof(['test'], { cwd, env });
  const folder = path.join(cwd, 'my report');

  expect(await run({ PANEPROOF_HTML_OUTPUT_DIR: 'site' })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('it is not empty, and holds no earlier report'),
  });
  expect(await read('site/index.html')).toBe('Mine');

  const { status, stdout, stderr } = await run({ NOTE: 'first' });
  expect([status, JSON.parse(stdout).stats.expected]).toEqual([0, 1]);
  expect(stderr).toContain("npx paneproof show-report 'my report'");
  await write({ 'my report/README.txt': 'Mine' });
  await run({ NOTE: 'second' });
  const [note, ...stale] = await readdir(path.join(folder, 'data'));
  expect([await read(`my report/data/${note}`), await read('my report/README.txt'), stale]).toEqual([
    'second',
    'Mine',
    [],
  ]);

  const url = await serve('show-report', folder);
  const statuses = ['/', `/data/${note}`, '/README.txt', '/data/../../a.spec.ts'].map(
    async (address) => (await ask(url, address)).status,
  );
  expect(await Promise.all(statuses)).toEqual([200, 200, 404, 404]);
});
