import { expect, test } from 'vitest';
import { parseChord } from './keys.js';

test.each([
  ['Enter', [{ name: 'Enter' }]],
  ['A', [{ character: 'A' }]],
  ['🙂', [{ character: '🙂' }]],
  ['+', [{ character: '+' }]],
  ['Control++', [{ name: 'Control' }, { character: '+' }]],
  ['ControlOrMeta+A', [{ name: 'Control' }, { character: 'a' }]],
  ['ShiftLeft+Alt+Digit1', [{ name: 'Shift' }, { name: 'Alt' }, { character: '1' }]],
])('%s is read as Playwright reads it', (chord, keys) => {
  expect(parseChord(chord)).toEqual(keys);
});

test.each([
  ['Esc', 'unknown key "Esc". Did you mean "Escape"?'],
  ['enter', 'unknown key "enter". Did you mean "Enter"?'],
  ['Control+', 'unknown key'],
  ['s3cr3t word', /^unknown key\. To type text/],
])('%s is refused', (chord, message) => {
  expect(() => parseChord(chord)).toThrow(message);
});
