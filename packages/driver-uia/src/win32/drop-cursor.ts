/** Whether a drag is over something that would not take it. Only the app that drags is told, and shows it with the cursor. */
import { win32 } from 'node:path';
import { CURSOR_SHOWING } from '../bindings/constants.js';
import { STRUCTS } from '../bindings/structs.js';
import { gdi32, user32 } from '../native/ffi.js';
import { Struct, textIn } from '../native/struct.js';

/** OLE's own cursor for `DROPEFFECT_NONE`, as Wine numbers it (dlls/ole32/olestd.h). */
const REFUSING = { module: 'ole32.dll', id: 1 };

export function refusesDrop(): boolean {
  const cursor = new Struct('CURSORINFO', { cbSize: STRUCTS.CURSORINFO.size });
  if (!user32.GetCursorInfo(cursor.bytes) || !(cursor.get('flags') & CURSOR_SHOWING)) return false;
  return isRefusing(cursor.get('hCursor'));
}

export function isRefusing(cursor: number): boolean {
  const { size, fields } = STRUCTS.ICONINFOEXW;
  const icon = new Struct('ICONINFOEXW', { cbSize: size });
  if (!user32.GetIconInfoExW(cursor, icon.bytes)) return false;
  for (const bitmap of [icon.get('hbmMask'), icon.get('hbmColor')]) if (bitmap) gdi32.DeleteObject(bitmap);
  const module = win32.basename(textIn(icon.bytes.subarray(fields['szModName[0]'][0]))).toLowerCase();
  return module === REFUSING.module && icon.get('wResID') === REFUSING.id;
}
