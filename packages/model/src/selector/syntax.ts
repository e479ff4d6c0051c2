import type { State } from '../element.js';
import { invalid } from '../errors.js';
import type { TreeView } from '../live-element.js';
import type { Role } from '../roles.js';

/**
 * `loose` is the bare form: for a name it is the whole name with little differences ignored, and for text a substring
 * in any letter case. `exact` is a quoted string.
 */
export type Pattern = { kind: 'loose' | 'exact'; text: string } | { kind: 'regex'; source: string; flags: string };

export const ATTRIBUTES = ['name', 'value', 'class', 'description', 'id', 'level'] as const;
export type Attribute = (typeof ATTRIBUTES)[number];

export type Filter =
  /** Only `hidden` takes `any`. */
  | { state: State; is: boolean | 'any' }
  /** A `loose` pattern is written `*=`, and is a substring. */
  | { attribute: Attribute; pattern: Pattern };

export interface RolePart {
  kind: 'role';
  /** Any role, if absent. */
  role?: Role;
  id?: string;
  filters: Filter[];
  name?: Pattern;
}

/** Text that is read from pixels. */
export interface OcrPart {
  kind: 'ocr';
  pattern: Pattern;
  /** Tesseract's code for it; English, if absent. */
  language?: string;
}

/** Such as `deu` or `chi_sim`. */
export const OCR_LANGUAGE = /[a-z]{3}(?:_[a-z]+)*/y;

export const TEXT_PARTS = ['text', 'label', 'placeholder', 'title', 'hasText', 'hasNotText'] as const;
export const NESTED_PARTS = ['has', 'hasNot', 'and', 'or'] as const;

/** What an element was when it was read, as plain data; see identity.ts. */
export interface Identity {
  key: string;
  role: Role;
  /** The native id of its window. */
  window?: number;
  /** The title of its dialog: an app may show the same one again, to ask something else. */
  dialog?: string;
  /** Absent where the name may change. */
  name?: string;
  /** For a text that may change. */
  display?: { name: string; siblings: number };
  /** The row or item that holds it, this many levels up, and what that said. */
  entry?: { up: number; row?: number; names: string[] };
  /** In a tree, where names repeat from folder to folder: the names of the items around and before its own. */
  path?: string[];
}

/** One element of an earlier read, and no other. It has no written form: it is shown as its `label`, if any. */
export interface SamePart {
  kind: 'same';
  identity: Identity;
  label: string;
  /** The read that shows it. */
  hidden?: boolean;
  view?: TreeView;
}

export type Part =
  | RolePart
  | SamePart
  | OcrPart
  | { kind: (typeof TEXT_PARTS)[number]; pattern: Pattern }
  | { kind: (typeof NESTED_PARTS)[number]; selector: Selector }
  | { kind: 'nth'; index: number }
  | { kind: 'cell'; row: number; column: number | string }
  /** The app's main window, or the window with this native id. */
  | { kind: 'window'; which: 'main' | number };

/** Parts in the order in which ` >> ` joins them. The empty selector is the app itself. */
export type Selector = readonly Part[];

export const SEPARATOR = ' >> ';
export const REGEX_FORM = /^\/(.+)\/([imsu]*)$/s;
export const PLAIN_ID = /^[\w.-]+$/;

/** The pattern for a string or regular expression that was passed to a finder. */
export function toPattern(value: string | RegExp, exact = false): Pattern {
  if (typeof value === 'string') return { kind: exact ? 'exact' : 'loose', text: value };
  if (value.flags.includes('v')) {
    throw invalid(`the flag v of ${value} is not supported; use u`);
  }
  // Written out, the expression must not hold the separator.
  const source = value.source.replace(/ >(?=> )/g, ' \\x3e');
  return { kind: 'regex', source, flags: value.flags.replace(/[^imsu]/g, '') };
}
