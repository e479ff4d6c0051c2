/** The one envelope that every transport answers with. */
import { type ErrorCode, messageOf, PaneproofError, typedTexts } from '@paneproof/model';
import type { Result } from './command.js';

export interface Failure {
  /** `INTERNAL_ERROR` is a fault in paneproof. */
  code: ErrorCode | 'INTERNAL_ERROR';
  message: string;
  retry: 'safe' | 'unsafe';
  /** What to try next. */
  suggestion: string;
  /** What was done before it failed. */
  details?: unknown;
}

export type Envelope = { ok: true; data: unknown } | { ok: false; error: Failure };

/** An answer: the envelope for programs, and the same as text. */
export interface Reply {
  envelope: Envelope;
  text: string;
}

/** What a command may add to its error. */
interface Extra {
  suggestion?: string;
  details?: unknown;
  /** `details` as text. */
  done?: string;
}

const SUGGESTIONS: Record<Failure['code'], string> = {
  TIMEOUT: 'Take a snapshot to see what is there now, or give a longer timeout.',
  AMBIGUOUS_TARGET: 'Name one of those that are listed, or use a ref from find or snapshot.',
  STALE_REF: 'Get new refs from snapshot or find, in the same session and with the same agent_id.',
  INVALID_SELECTOR: 'Write role:Name, as in button:Save. A snapshot gives a selector for each element.',
  INVALID_ARGUMENT: 'Correct the request. "paneproof COMMAND --help" lists what a command takes.',
  INVALID_FILE: 'Check the path, or name another file.',
  LAUNCH_FAILED: 'Check the command and its arguments by running it in a terminal.',
  APP_EXITED: 'See with apps what is running, or launch the app again with window.',
  APP_NOT_RESPONDING: 'Try again with a longer timeout. A screenshot still shows the app.',
  ACCESSIBILITY_OFF: 'Launch the app with window, or use a screenshot and selectors such as ocr=Save.',
  ACCESS_DENIED: 'Run paneproof with the same rights as what it is to reach.',
  DESKTOP_UNAVAILABLE: '"paneproof session start" opens a desktop, and "paneproof doctor" checks this machine.',
  MISSING_DEPENDENCY: '"paneproof doctor" says what to install.',
  FOCUS_NOT_ALLOWED: 'If the user may be disturbed, repeat it with allow_focus (--allow-focus).',
  NOT_SUPPORTED: 'Use query with the property actions to see what the element offers, or reach it another way.',
  NO_EFFECT: 'Take a snapshot to see how the element stands, then try another action, such as click or press.',
  RESTORE_FAILED: 'See with checkpoint diff what is left, and put that back with act.',
  LIMIT_EXCEEDED: 'Ask for less at a time.',
  INTERNAL_ERROR: 'This is a fault in paneproof. Take a snapshot before you repeat the command.',
};

/** The library's advice names its methods and options, which a command's caller does not have. */
const REWORDINGS: [RegExp | string, string][] = [
  [
    /^(openDesktop|(desktop|app|window|locator|keyboard|mouse|clipboard|notification|expect|ref|recording)\.[a-zA-Z]+): /,
    '',
  ],
  ['which this desktop does not allow. Open it with { allowFocus: true }.', 'which needs allow_focus.'],
  ["Pass { input: 'auto' }", 'Set input to auto'],
  ['or .first() if any will do', 'or add " >> nth=0" if any will do'],
  [/getByOcrText\(\)/g, 'a selector such as ocr=Save'],
  ['To type text, use pressSequentially().', 'To type text, use the action type.'],
  ['use app.window().press()', 'leave out the target'],
  ['use click() and answer it', 'use the action click, and answer it'],
  ['scroll() it', 'Scroll it'],
  ["press('Escape')", 'press Escape'],
  ['Use rowCount() and cell(row, column)', 'Use the property row_count, and a selector that ends in cell=ROW,COLUMN,'],
];

const extras = new WeakMap<object, Extra>();

/** Gives an error a suggestion of its own, or details. */
export function withExtra<T extends object>(error: T, extra: Extra): T {
  extras.set(error, { ...extras.get(error), ...extra });
  return error;
}

export function failureOf(error: unknown): Failure {
  const { code, retry } =
    error instanceof PaneproofError ? error : ({ code: 'INTERNAL_ERROR', retry: 'unsafe' } as const);
  const reworded = REWORDINGS.reduce((text, [from, to]) => text.replace(from, to), messageOf(error));
  const { suggestion = SUGGESTIONS[code], details } = extras.get(error as object) ?? {};
  return { code, message: typedTexts.redact(reworded), retry, suggestion, ...(details !== undefined && { details }) };
}

export function succeeded({ data, text }: Result): Reply {
  return { envelope: { ok: true, data }, text };
}

export function failed(thrown: unknown): Reply {
  const error = failureOf(thrown);
  const { done } = extras.get(thrown as object) ?? {};
  const others = done ? ['The other steps:', done] : [];
  const warning = error.retry === 'unsafe' ? ['The action may have landed: look before you repeat it.'] : [];
  return {
    envelope: { ok: false, error },
    text: [error.message, ...warning, `Next: ${error.suggestion}`, ...others].join('\n'),
  };
}
