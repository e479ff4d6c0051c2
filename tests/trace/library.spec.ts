import { readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { startTrace } from 'paneproof';
import { expect, test } from 'paneproof/playwright';
import { failureOf } from '../conformance/suite.ts';
import { gtk3 } from '../fixtures.ts';
import { writeFiles } from '../programs.ts';
import { openTrace } from '../traces.ts';

test.use({ desktopTrace: 'off' });

test('a new trace replaces an old one, and nothing else', async ({ desktop }) => {
  const dir = await writeFiles(test.info().outputPath(), { 'notes.txt': 'mine', 'resources/logo.png': 'mine' });
  const first = await startTrace(desktop, { dir });
  await (await desktop.launch(gtk3.launch())).close();
  await expect(startTrace(desktop, { dir })).rejects.toThrow('another trace is being recorded into');
  await first.stop();
  expect((await readdir(path.join(dir, 'resources'))).length).toBeGreaterThan(1);

  await (await startTrace(desktop, { dir, title: 'second' })).stop();

  expect((await openTrace(dir)).events).toMatchObject([{ type: 'header', title: 'second' }, { type: 'end' }]);
  expect((await readdir(dir, { recursive: true })).sort()).toEqual([
    'notes.txt',
    'resources',
    'resources/logo.png',
    'trace.jsonl',
  ]);
});

test('a place that cannot take a trace is refused, and left as it is', async ({ desktop }) => {
  const dir = test.info().outputPath();
  const file = path.join(dir, 'trace.jsonl');
  await writeFile(file, '{"my":"log"}\n');

  expect((await failureOf(startTrace(desktop, { dir }))).message).toMatch(
    /is not a paneproof trace[\s\S]*left as it is/,
  );
  expect((await failureOf(startTrace(desktop, { dir: file }))).message).toContain(`cannot record into ${file}`);
  expect((await failureOf(startTrace(desktop, undefined))).message).toContain('startTrace: give a folder');
  expect((await failureOf(startTrace(desktop, { folder: dir }))).message).toContain('folder');
  expect((await failureOf(startTrace({}, { dir }))).message).toContain('expected a paneproof desktop');
  expect(await readFile(file, 'utf8')).toBe('{"my":"log"}\n');
});

test('a frozen app keeps its picture, and one that crashes its last words', async ({ desktop }) => {
  const recording = await startTrace(desktop, { dir: test.info().outputPath() });
  const app = await desktop.launch(gtk3.launch());
  process.kill(app.pid, 'SIGSTOP');
  await failureOf(app.locator('button:Submit').click({ timeout: 300 })).finally(() => process.kill(app.pid, 'SIGCONT'));
  await app.locator('button:Crash').click();
  await app.waitForExit();
  await recording.stop();

  const trace = await openTrace(recording.dir);
  const [launch, frozen, , exit] = trace.steps;
  expect(launch.after.tree).toBeDefined();
  expect(frozen.result.error.code).toBe('APP_NOT_RESPONDING');
  expect(frozen.after).toMatchObject({ image: expect.any(Array), missing: 'No tree: the app is not responding.' });
  expect(exit.after.missing).toBe('The app has ended.');
  expect(trace.output('stderr')).toContain('boom');
  expect(trace.all('exit')).toMatchObject([{ code: 3 }]);
});

test('of a flood of output, a trace keeps the start and the end', async ({ desktop }) => {
  const recording = await startTrace(desktop, { dir: test.info().outputPath() });
  const { command, args } = gtk3.launch();
  await desktop.launch({ command: 'sh', args: ['-c', 'seq 400000; exec "$@"', 'sh', command, ...args] });
  await recording.stop();

  const trace = await openTrace(recording.dir);
  expect(trace.output('stdout')).toMatch(/^1\n2\n[\s\S]*\n400000\n$/);
  expect(trace.output('stdout').length).toBeLessThan(1_100_000);
  expect(trace.all('warning')).toMatchObject([
    { message: expect.stringMatching(/^\d+ characters of the app's stdout/) },
  ]);
});

test('reads that run at once share their moments', async ({ desktop }) => {
  const app = await desktop.launch(gtk3.launch());
  const recording = await startTrace(desktop, { dir: test.info().outputPath() });
  await Promise.all(Array.from({ length: 20 }, () => app.windows()));
  await recording.stop();

  const trace = await openTrace(recording.dir);
  expect(trace.steps.filter(({ after }) => after.tree)).toHaveLength(20);
  expect(trace.all('moment').length).toBeLessThan(10);
});

test('a click on something that is still moving is pictured where it came to rest', async ({ desktop }) => {
  const app = await desktop.launch(gtk3.launch());
  const recording = await startTrace(desktop, { dir: test.info().outputPath() });
  await app.locator('button:Slide').click();
  await app.locator('button:Slider target').click();
  await recording.stop();

  const trace = await openTrace(recording.dir);
  const { before, result } = trace.steps[1];
  expect(await trace.elementsOf(before)).toContainEqual(
    expect.objectContaining({ name: 'Slider target', bounds: result.target.bounds }),
  );
  expect(app.output().stdout).not.toContain('"target":"Slider target","value":false');
});
