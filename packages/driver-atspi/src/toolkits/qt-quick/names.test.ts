import { expect, test } from 'vitest';
import { shownName } from './names.js';

test('a control loses the mark of its access key, and keeps an ampersand that it shows', () => {
  expect(shownName('Save &As', 'menu item')).toBe('Save As');
  expect(shownName('Cut && &Paste', 'push button')).toBe('Cut & Paste');
  expect(shownName('Salt & pepper', 'check box')).toBe('Salt & pepper');
  expect(shownName('R&D', 'list item')).toBe('R&D');
});

test('a label loses the tags of rich text, and keeps what only looks like one', () => {
  expect(shownName('<b>2</b> &lt; 3<br>yes', 'label')).toBe('2 < 3 yes');
  expect(shownName('Ada <ada@example.org> &amp;', 'label')).toBe('Ada <ada@example.org> &amp;');
});
