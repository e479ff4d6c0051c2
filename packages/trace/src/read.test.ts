import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseTrace, resourcesOf } from '@paneproof/model';
import { afterAll, expect, test } from 'vitest';
import { readTrace } from './read.js';

/** Written by the first release. Users have traces like it, so it is never made anew. */
const SAMPLE = fileURLToPath(new URL('../../../tests/samples/trace-v1', import.meta.url));
const BYTES = readFileSync(path.join(SAMPLE, 'trace.jsonl'));
const TEXT = String(BYTES);
const EVENTS = TEXT.trimEnd()
  .split('\n')
  .map((line) => JSON.parse(line));

const folder = mkdtempSync(path.join(tmpdir(), 'my tráces '));
afterAll(() => rmSync(folder, { recursive: true }));

async function read(place) {
  const events = [];
  for await (const event of readTrace(place)) events.push(event);
  return events;
}

function readContent(content) {
  writeFileSync(path.join(folder, 'trace.jsonl'), content);
  return read(folder);
}

test('a trace of version 1 opens whole', async () => {
  const events = await read(SAMPLE);

  expect(events).toEqual(EVENTS);
  expect([...new Set(events.map(({ type }) => type))].sort()).toEqual(
    'app attachment end error exit header moment output result source step window'.split(' '),
  );
  expect(events.flatMap(resourcesOf).filter((name) => !existsSync(path.join(SAMPLE, 'resources', name)))).toEqual([]);
});

test('a trace that is cut at any byte opens up to its last whole line', async () => {
  const lineEnds = [...BYTES.keys()].filter((at) => BYTES[at] === 0x0a);
  const wrong = [];
  // Lines are parsed one by one, so the whole ones between the header and the cut are left out, for speed.
  const header = BYTES.toString('utf8', 0, lineEnds[0]);
  for (let cut = lineEnds[0] + 1; cut < BYTES.length; cut++) {
    const line = BYTES.toString(
      'utf8',
      lineEnds.findLast((end) => end < cut),
      cut,
    );
    if (parseTrace(header + line, 'trace').length !== (lineEnds.includes(cut) ? 2 : 1)) wrong.push(cut);
  }
  expect(wrong).toEqual([]);
  for (let cut = 1; cut < lineEnds[0]; cut++)
    expect(() => parseTrace(TEXT.slice(0, cut), 'trace')).toThrow('cut short within its first line');

  const insideCharacter = BYTES.indexOf('•') + 1;
  const whole = lineEnds.filter((end) => end < insideCharacter).length;
  expect(await readContent(BYTES.subarray(0, insideCharacter))).toEqual(EVENTS.slice(0, whole));
});

test.each([
  ['CRLF line ends', TEXT.replaceAll('\n', '\r\n')],
  ['a byte-order mark', `\uFEFF${TEXT}`],
  ['empty lines', `\n${TEXT.replaceAll('\n', '\n\n')}`],
  ['UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
])('%s does no harm', async (_, content) => {
  expect(await readContent(content)).toEqual(EVENTS);
});

test('a damaged line becomes a warning, and an event of a later release passes', async () => {
  const [header, ...lines] = TEXT.split('\n');
  const outside = '{"type":"attachment","time":0,"name":"a","contentType":"b","resource":"../../secret"}';

  const events = await readContent([header, '{"type":"st', outside, '{"type":"new","time":1}', ...lines].join('\n'));

  expect(events.slice(1, 4)).toMatchObject([
    { type: 'warning', message: 'Line 2 of the trace is damaged, and is left out.' },
    { type: 'warning' },
    { type: 'new' },
  ]);
  expect(events.slice(4)).toEqual(EVENTS.slice(1));
});

test.each([
  [
    TEXT.replace('"version":1', '"version":2'),
    /is a trace of version 2, and this paneproof reads up to version 1\. Upgrade/,
  ],
  ['{"type":"context-options"}\n', /is not a paneproof trace/],
  [Buffer.alloc(1_000_000, 0x89), /is not a paneproof trace/],
  ['', /is empty/],
])('what cannot be read is refused with its cause: %#', async (content, message) => {
  await expect(readContent(content)).rejects.toMatchObject({
    code: 'INVALID_FILE',
    message: expect.stringMatching(message),
  });
});

test('a place that holds no trace is named', async () => {
  await expect(read(path.join(folder, 'nowhere'))).rejects.toThrow(/there is no file or folder .*nowhere/);
  await expect(read(path.join(SAMPLE, 'resources'))).rejects.toThrow('it holds no trace.jsonl');
});
