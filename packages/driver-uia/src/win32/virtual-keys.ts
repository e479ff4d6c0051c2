import type { NamedKey } from '@paneproof/model';
import * as C from '../bindings/constants.js';

/** An extended key shares its scan code with another: ArrowLeft with Numpad4, say. */
export interface VirtualKey {
  code: number;
  extended?: true;
}

const plain = (code: number): VirtualKey => ({ code });
const extended = (code: number): VirtualKey => ({ code, extended: true });

type Numbered = Extract<NamedKey, `F${number}` | `Numpad${number}`>;

const KEYS: Record<Exclude<NamedKey, Numbered>, VirtualKey> = {
  Shift: plain(C.VK_LSHIFT),
  ShiftRight: plain(C.VK_RSHIFT),
  Control: plain(C.VK_LCONTROL),
  ControlRight: extended(C.VK_RCONTROL),
  Alt: plain(C.VK_LMENU),
  AltRight: extended(C.VK_RMENU),
  Meta: extended(C.VK_LWIN),
  MetaRight: extended(C.VK_RWIN),
  Enter: plain(C.VK_RETURN),
  Tab: plain(C.VK_TAB),
  Escape: plain(C.VK_ESCAPE),
  Backspace: plain(C.VK_BACK),
  Delete: extended(C.VK_DELETE),
  Insert: extended(C.VK_INSERT),
  Home: extended(C.VK_HOME),
  End: extended(C.VK_END),
  PageUp: extended(C.VK_PRIOR),
  PageDown: extended(C.VK_NEXT),
  ArrowLeft: extended(C.VK_LEFT),
  ArrowRight: extended(C.VK_RIGHT),
  ArrowUp: extended(C.VK_UP),
  ArrowDown: extended(C.VK_DOWN),
  CapsLock: plain(C.VK_CAPITAL),
  NumLock: extended(C.VK_NUMLOCK),
  ScrollLock: plain(C.VK_SCROLL),
  PrintScreen: extended(C.VK_SNAPSHOT),
  Pause: plain(C.VK_PAUSE),
  ContextMenu: extended(C.VK_APPS),
  NumpadAdd: plain(C.VK_ADD),
  NumpadSubtract: plain(C.VK_SUBTRACT),
  NumpadMultiply: plain(C.VK_MULTIPLY),
  NumpadDivide: extended(C.VK_DIVIDE),
  NumpadDecimal: plain(C.VK_DECIMAL),
  NumpadEnter: extended(C.VK_RETURN),
};

function isNumbered(name: NamedKey): name is Numbered {
  return /\d$/.test(name);
}

export function virtualKeyOf(name: NamedKey): VirtualKey {
  if (!isNumbered(name)) return KEYS[name];
  const number = Number(name.replace(/\D+/, ''));
  return plain(name.startsWith('F') ? C.VK_F1 + number - 1 : C.VK_NUMPAD0 + number);
}
