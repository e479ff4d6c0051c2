import { expect, test } from 'vitest';
import { LiveLines } from './live-lines.js';

/** A terminal that knows just the codes for moving up and erasing. */
function terminal(isTTY: boolean) {
  let written = '';
  const out = { isTTY, rows: 24, write: (text: string) => (written += text) } as unknown as NodeJS.WriteStream;
  const screen = (): string[] => {
    const rows = [''];
    for (const piece of written.split(/(\n|\p{Cc}\[[\d?]*\w|\r)/u)) {
      if (piece === '\n') rows.push('');
      else if (piece === '\x1b[A') rows.splice(-2, 2, '');
      else if (!/^\p{Cc}/u.test(piece)) rows.push(rows.pop() + piece);
    }
    return rows;
  };
  return { lines: new LiveLines(out), screen };
}

test('live lines stay below what is printed, and leave no trace', () => {
  const { lines, screen } = terminal(true);
  lines.show(['running a', 'running b']);
  lines.printLine('a passed');
  lines.show(['running b']);
  expect(screen()).toEqual(['a passed', 'running b', '']);

  lines.print('half a line');
  lines.printLine('b passed');
  lines.show([]);
  expect(screen()).toEqual(['a passed', 'half a line', 'b passed', '']);
});

test('a log file gets none', () => {
  const { lines, screen } = terminal(false);
  lines.show(['running']);
  lines.printLine('passed');
  expect(screen()).toEqual(['passed', '']);
});
