import { expect, test } from 'vitest';
import { END_LENGTH, summariesOf } from './stored.js';

const header = {
  type: 'header',
  version: 1,
  format: 'paneproof-trace',
  paneproof: '1',
  platform: 'win32',
  startTime: 0,
  title: 'é',
};
const output = { type: 'output', time: 1, app: 1, stream: 'stdout', text: '世界'.repeat(END_LENGTH) };
const text = `\uFEFF${[header, output, { type: 'end', time: 7, status: 'failed' }].map((event) => JSON.stringify(event)).join('\r\n')}\r\n`;

test.each([
  ['UTF-8', Buffer.from(text)],
  ['UTF-16', Buffer.from(text, 'utf16le')],
  ['UTF-16, cut within a character', Buffer.from(`${text}{`, 'utf16le').subarray(0, -1)],
])('a long trace in %s is summed up from its two ends', (_, content) => {
  const trace = { file: 'trace.jsonl', place: 'here', content: () => content, resource: () => undefined };
  expect(summariesOf([trace])).toEqual([{ title: 'é', place: 'here', status: 'failed', duration: 7 }]);
});
