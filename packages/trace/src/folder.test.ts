import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { type HeaderEvent, TRACE_VERSION } from '@paneproof/model';
import { expect, onTestFinished, test } from 'vitest';
import { appendTrace } from './append.js';
import { makeRoom } from './folder.js';
import { TraceWriter } from './writer.js';

const HEADER: HeaderEvent = {
  type: 'header',
  version: TRACE_VERSION,
  format: 'paneproof-trace',
  paneproof: '0.1.0',
  platform: 'linux',
  startTime: 1,
};

function trace(): TraceWriter {
  const dir = mkdtempSync(path.join(tmpdir(), 'trace-folder-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const writer = new TraceWriter(dir, HEADER, expect.unreachable);
  writer.store(Buffer.from('ours'), 'txt');
  writer.close();
  return writer;
}

test("rewriting and replacing a trace leave the user's files, even with names like its own", async () => {
  const writer = trace();
  const mine = [path.join('resources', `${'0'.repeat(32)}.png`), 'trace.jsonl.new'];
  for (const name of mine) writeFileSync(path.join(writer.dir, name), 'mine');
  writer.rewrite((event) => ({ ...event, title: 'changed' }));
  await makeRoom(writer.dir);

  expect(readdirSync(writer.dir, { recursive: true }).sort()).toEqual(['resources', ...mine]);
  for (const name of mine) expect(readFileSync(path.join(writer.dir, name), 'utf8')).toBe('mine');
});

test.skipIf(process.platform === 'win32')('a link in place of the trace is refused', async () => {
  const file = path.join(trace().dir, 'trace.jsonl');
  rmSync(file);
  symlinkSync(path.join(trace().dir, 'trace.jsonl'), file);

  await expect(makeRoom(path.dirname(file))).rejects.toThrow('is no plain file');
});

test('an abandoned lock is taken over, unless it holds files', async () => {
  const { dir } = trace();
  const lock = path.join(dir, 'trace.jsonl.lock');
  mkdirSync(lock);
  utimesSync(lock, 0, 0);
  await appendTrace(dir, trace().dir);

  mkdirSync(lock);
  writeFileSync(path.join(lock, 'mine'), '');
  utimesSync(lock, 0, 0);
  await expect(appendTrace(dir, trace().dir)).rejects.toThrow('is in the way');
  expect(readdirSync(lock)).toEqual(['mine']);
});
