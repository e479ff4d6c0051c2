/** The small dialog that `paneproof doctor --self-test` drives. It prints a line for all that it receives. */
import { writeSync } from 'node:fs';
import * as C from '../bindings/constants.js';
import { CALLBACKS } from '../bindings/functions.js';
import * as M from '../bindings/messages.js';
import { highWord, lowWord, send, textOfControl } from '../classic/messages.js';
import { callback, user32 } from '../native/ffi.js';
import { Struct } from '../native/struct.js';

const TITLE = 'paneproof self-test';
/** In pixels, but for the dialog's size, which is in quarters and eighths of a character. */
const LAYOUT = { margin: 12, width: 240, height: 24, step: 30, dialog: { cx: 136, cy: 112 } };
const FIRST_ID = 100;
/** Written to directly, since Node's event loop does not run while the dialog does. */
const STDOUT = 1;

interface Part {
  className: string;
  text: string;
  style: number;
  /** The notification that it reports, and what it then does. */
  on?: [code: number, handle: (hwnd: number, dialog: number) => string];
}

const PARTS: Part[] = [
  { className: 'Static', text: 'Name:', style: 0 },
  {
    className: 'Edit',
    text: '',
    style: C.WS_BORDER | C.WS_TABSTOP | M.ES_AUTOHSCROLL,
    on: [M.EN_CHANGE, (hwnd) => `name ${textOfControl(hwnd)}`],
  },
  {
    className: 'Button',
    text: 'Remember me',
    style: C.WS_TABSTOP | M.BS_AUTOCHECKBOX,
    on: [M.BN_CLICKED, () => 'toggled'],
  },
  {
    className: 'ListBox',
    text: '',
    style: C.WS_BORDER | C.WS_TABSTOP | M.LBS_NOTIFY,
    on: [M.LBN_SELCHANGE, () => 'selected'],
  },
  { className: 'Button', text: 'Submit', style: C.WS_TABSTOP, on: [M.BN_CLICKED, () => 'submitted'] },
  {
    className: 'Button',
    text: 'Ask',
    style: C.WS_TABSTOP,
    on: [M.BN_CLICKED, (_, dialog) => `answered ${user32.MessageBoxW(dialog, 'Go on?', 'Question', 0)}`],
  },
];

function fill(dialog: number): void {
  const { margin, width, height, step } = LAYOUT;
  for (const [at, { className, text, style }] of PARTS.entries()) {
    const hwnd = user32.CreateWindowExW(
      0,
      className,
      text,
      style | C.WS_CHILD | C.WS_VISIBLE,
      margin,
      margin + at * step,
      width,
      height,
      dialog,
      FIRST_ID + at,
      0,
      0,
    );
    if (className === 'ListBox') for (const item of ['Apple', 'Banana']) send(hwnd, M.LB_ADDSTRING, 0, item);
  }
}

const procedure = callback(CALLBACKS.DLGPROC, (dialog = 0, message, wParam = 0, control = 0) => {
  if (message === M.WM_INITDIALOG) fill(dialog);
  if (message === M.WM_CLOSE) user32.EndDialog(dialog, 0);
  const [code, handle] = (message === M.WM_COMMAND && PARTS[lowWord(wParam) - FIRST_ID]?.on) || [];
  if (handle && code === highWord(wParam)) writeSync(STDOUT, `${handle(control, dialog)}\n`);
  return 0;
});

const head = new Struct('DLGTEMPLATE', {
  style: C.WS_POPUP | C.WS_CAPTION | C.WS_SYSMENU | M.DS_CENTER,
  ...LAYOUT.dialog,
});
// After the head come the menu and the class, of which there are none, and the title.
const rest = Buffer.from(`\0\0${TITLE}\0`, 'utf16le');
const template = Buffer.alloc(head.bytes.length + rest.length, Buffer.concat([head.bytes, rest]));
user32.DialogBoxIndirectParamW(0, template, 0, procedure, 0);
