/** A whole restore: every part is checked before the first is changed, and each is put back whatever became of the others. */

import { messageOf, PaneproofError, type StateChange, typedTexts } from '@paneproof/model';
import {
  type AppState,
  checkState,
  clipboardChanges,
  diffFiles,
  diffRegistry,
  inHome,
  ONLY_THE_APP,
  type PreparedRestore,
  prepareFileRestore,
  prepareRegistryRestore,
  printable,
  printChange,
} from '@paneproof/state';
import type { Call } from '../calls/call.js';
import type { AppContext } from '../context.js';
import { TIMEOUTS } from '../timeouts.js';
import type { RestoreOptions } from './options.js';
import { type Leftover, WindowsRestore } from './restore-windows.js';

const LEFTOVERS_LISTED = 30;

/** Something beside the windows that can be put back. */
interface Part extends PreparedRestore {
  /** Why what differs after `run` does so, unless that said why. */
  excuse?: string;
}

export async function restoreState(
  call: Call,
  app: AppContext,
  json: unknown,
  options: RestoreOptions = {},
): Promise<StateChange[]> {
  const state = await checkState(json);
  const stores = await prepareStores(call, state, options);
  const windows = await WindowsRestore.prepare(call, app, state);
  const parts = [clipboardPart(call, state), ...stores];
  const changes = [...windows.changes];
  const changed = new Set<Part>();
  for (const part of parts) {
    for (const change of await part.diff(call.signal)) {
      changes.push(change);
      changed.add(part);
    }
  }
  call.report.changes = changes;

  if (changes.length > 0) await call.aboutToAct();
  // The files come last, since an app may save a setting as its control is put back.
  const left = await windows.run();
  for (const part of parts) {
    const differs = changed.has(part) || (await part.diff(call.signal)).length > 0;
    if (differs) left.push(...(await putBack(call, part)));
  }
  if (left.length > 0 || windows.breakdown) throw failure(left, windows.breakdown);
  return printable(changes);
}

async function prepareStores(call: Call, state: AppState, named: RestoreOptions): Promise<Part[]> {
  const { registry, home } = call.desktop.driver;
  const unnamed = (option: string, diff: Part['diff']): Part => ({
    diff,
    run: async () => {},
    excuse: `only what the option \`${option}\` of this call names is written`,
  });
  const parts: Part[] = [];
  const [heldFiles, heldKeys] = [state.files && (await inHome(state.files, home)), state.registry];
  if (named.files) parts.push(await prepareFileRestore(heldFiles, named.files));
  else if (heldFiles) parts.push(unnamed('files', (signal) => diffFiles(heldFiles, signal)));
  if (named.registry) parts.push(await prepareRegistryRestore(registry, heldKeys, named.registry));
  else if (heldKeys) parts.push(unnamed('registry', () => diffRegistry(registry, heldKeys)));
  return parts;
}

function clipboardPart(call: Call, { clipboard: text }: AppState): Part {
  const { clipboard } = call.desktop.driver;
  const briefly = async <T>(body: (signal: AbortSignal) => Promise<T>): Promise<T> =>
    body(AbortSignal.timeout(TIMEOUTS.clipboard));
  const unread: StateChange = { kind: 'changed', target: 'clipboard', property: 'text' };
  return {
    diff: () => briefly(async (signal) => clipboardChanges(text, await clipboard.read(signal))).catch(() => [unread]),
    run: () => briefly((signal) => (text ? clipboard.write(text, signal) : clipboard.clear(signal))),
  };
}

async function putBack(call: Call, part: Part): Promise<Leftover[]> {
  let reason = part.excuse ?? 'it was put back, but changed again';
  await call
    .send('semantic', () => part.run(call.signal))
    .catch((error: unknown) => {
      reason = messageOf(error);
    });
  const left = await part.diff(call.signal);
  return left.map((change, at) => ({ change, reason: at === left.length - 1 ? reason : undefined }));
}

function failure(left: Leftover[], breakdown: Error | undefined): PaneproofError {
  const indent = (text: string, by: string): string => text.replace(/^/gm, by);
  const lines = left
    .slice(0, LEFTOVERS_LISTED)
    .flatMap(({ change, reason }) => [`  ${printChange(change)}`, ...(reason ? [indent(reason, '      ')] : [])]);
  if (left.length > LEFTOVERS_LISTED)
    lines.push(`  and ${left.length - LEFTOVERS_LISTED} more, which diffState() lists`);
  if (left.length > 0) lines.unshift(`${left.length} ${left.length === 1 ? 'change is' : 'changes are'} left:`);
  if (left.some(({ reason }) => reason === ONLY_THE_APP))
    lines.push('To accept what the app changes by itself, name it in the option `ignore`.');
  if (breakdown) lines.push(`The windows could not be read back: ${breakdown.message}`);
  return new PaneproofError('RESTORE_FAILED', typedTexts.redact(lines.join('\n')), { cause: breakdown });
}
