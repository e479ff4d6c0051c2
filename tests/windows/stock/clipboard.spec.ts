import { test as base, expect } from 'paneproof/playwright';
import { call } from './call.ts';

const [CF_DIB, CF_UNICODETEXT, CF_ENHMETAFILE, GMEM_MOVEABLE] = [8, 13, 14, 2];
/** A BITMAPINFOHEADER and one red pixel. */
const PICTURE = Buffer.from(new Uint32Array([40, 1, 1, 0x200001, 0, 4, 0, 0, 0, 0, 0xff0000]).buffer);

function opened<T>(work: () => T): T {
  expect(call('user32', 'OpenClipboard', 0)).toBe(1);
  try {
    return work();
  } finally {
    call('user32', 'CloseClipboard');
  }
}

const test = base.extend({
  // An automatic fixture is set up before the desktop, and torn down after it.
  usersClipboard: [
    async ({ headless: _ }, use) => {
      opened(() => {
        call('user32', 'EmptyClipboard');
        const memory = call('kernel32', 'GlobalAlloc', GMEM_MOVEABLE, PICTURE.length);
        call('kernel32', 'RtlMoveMemory', call('kernel32', 'GlobalLock', memory), PICTURE, PICTURE.length);
        call('kernel32', 'GlobalUnlock', memory);
        call('user32', 'SetClipboardData', CF_DIB, memory);
        const drawing = call('gdi32', 'CloseEnhMetaFile', call('gdi32', 'CreateEnhMetaFileW', 0, 0, 0, 0));
        call('user32', 'SetClipboardData', CF_ENHMETAFILE, drawing);
      });

      await use(undefined);

      const picture = Buffer.alloc(PICTURE.length);
      const has = (format: number) => call('user32', 'IsClipboardFormatAvailable', format) === 1;
      expect([CF_DIB, CF_ENHMETAFILE, CF_UNICODETEXT].map(has)).toEqual([true, true, false]);
      opened(() => {
        const address = call('kernel32', 'GlobalLock', call('user32', 'GetClipboardData', CF_DIB));
        call('kernel32', 'RtlMoveMemory', picture, address, picture.length);
      });
      expect(picture).toEqual(PICTURE);
    },
    { auto: true },
  ],
});

test("a test that copies leaves the user's pictures on the clipboard", async ({ desktop }) => {
  await desktop.clipboard.write('other');

  expect(await desktop.clipboard.read()).toBe('other');
});
