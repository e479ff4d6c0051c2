import { expect, test } from 'paneproof/playwright';
import { isRefusing } from '../../../packages/driver-uia/dist/win32/drop-cursor.js';
import { call } from './call.ts';

const [NO_DROP, MOVE, COPY, LINK, IDC_ARROW] = [1, 2, 3, 4, 32512];

// Wine describes a cursor only to the process that has loaded it, so no real drag can show this.
test("only OLE's cursor for a refused drop counts as a refusal", () => {
  const ole = call('kernel32', 'LoadLibraryW', Buffer.from('ole32.dll\0', 'utf16le'));
  const cursors = [NO_DROP, MOVE, COPY, LINK].map((id) => call('user32', 'LoadCursorW', ole, id));

  expect([...cursors, call('user32', 'LoadCursorW', 0, IDC_ARROW)].map(isRefusing)).toEqual([
    true,
    false,
    false,
    false,
    false,
  ]);
});
