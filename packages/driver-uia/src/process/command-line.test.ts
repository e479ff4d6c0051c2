import { expect, test } from 'vitest';
import { commandLineOf, joinArguments } from './command-line.js';
import { Environment } from './environment.js';

test.each([
  [['a', 'b c', ''], 'a "b c" ""'],
  [['say "hi"'], String.raw`"say \"hi\""`],
  [['C:\\my dir\\'], String.raw`"C:\my dir\\"`],
  [[String.raw`a\"b`], String.raw`"a\\\"b"`],
  [[String.raw`\\server\share`], String.raw`\\server\share`],
])('%j is joined as the C runtime splits it', (args, line) => {
  expect(joinArguments(args)).toBe(line);
});

test("a batch file's arguments are never read as commands", () => {
  expect(commandLineOf('C:\\a b\\run.cmd', ['x&y', '-v'], 'cmd.exe')).toEqual({
    program: 'cmd.exe',
    line: '"cmd.exe" /d /v:off /s /c ""C:\\a b\\run.cmd" "x&y" -v"',
  });
  for (const argument of ['"&x', '%PATH%', 'a\nb'])
    expect(() => commandLineOf('run.BAT', [argument], 'cmd.exe')).toThrow('batch file');
});

test('variables are merged without letter case, removed by undefined, and sorted', () => {
  const environment = new Environment({ Path: 'a', z: '1', Gone: 'x' }, { PATH: 'b', gone: undefined, A: 'é' });
  expect(environment.toBlock().toString('utf16le')).toBe('A=é\0PATH=b\0z=1\0\0');
});
