import { expect, test } from 'vitest';
import { showTraceCommand } from './command.js';

test.each([
  ['test-results/café/desktop-trace', 'linux', 'test-results/café/desktop-trace'],
  ["my $(tests)/it's", 'linux', "'my $(tests)/it'\\''s'"],
  ['-out/trace', 'linux', './-out/trace'],
  ['..\\my tests\\trace', 'win32', '"../my tests/trace"'],
])('%s stays one argument on %s', (folder, platform, argument) => {
  expect(showTraceCommand(folder, platform)).toBe(`npx paneproof show-trace ${argument}`);
});
