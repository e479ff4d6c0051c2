/** Checks a state that may have been saved, edited or made by another release. */

import { invalid, invalidFile, isField } from '@paneproof/model';
import { checkFilesState } from '../files/check.js';
import { checkRegistryState } from '../registry/check.js';
import { damaged, parse } from '../store/untrusted.js';
import { mayBeChecked } from './kinds.js';
import { STATE_FORMAT, STATE_VERSION } from './same-app.js';
import { type AppState, STATE, type WindowState } from './schema.js';
import { isContainer } from './tree-parts.js';

/** The state, if it is sound and this release can read it. Throws `INVALID_FILE`, or `INVALID_ARGUMENT` for no state at all. */
export function checkState(json: unknown): AppState {
  if (typeof json !== 'object' || json === null || json instanceof Promise || json instanceof Uint8Array) {
    const advice = json instanceof Promise ? ' Await it first.' : json ? ' Use JSON.parse on a saved one.' : '';
    throw invalid(`the state must be the object that captureState() gave.${advice}`);
  }
  const { format, version } = json as Record<string, unknown>;
  if (format !== STATE_FORMAT) throw invalidFile(`this is no state: its format is not "${STATE_FORMAT}"`);
  if (Number.isSafeInteger(version) && Number(version) > STATE_VERSION) {
    const message = `the state has version ${version}, and this paneproof reads up to ${STATE_VERSION}. Update paneproof.`;
    throw invalidFile(message);
  }
  const { windows, files, registry } = parse(STATE, json, 'state');
  if (files !== undefined) checkFilesState(files);
  if (registry !== undefined) checkRegistryState(registry);
  if (windows.length === 0) throw damaged('it has no window');
  for (const [at, each] of windows.entries()) checkControls(each, `state.windows[${at}]`);
  return json as AppState;
}

function checkControls({ controls }: WindowState, path: string): void {
  for (const [at, each] of controls.entries()) {
    const { page, content } = each;
    const fail = (problem: string): never => {
      throw damaged(`${path}.controls[${at}] ${problem}`);
    };
    if (isField(each.role) && (each.value ?? each.typed) === undefined) fail('has no value');
    if (mayBeChecked(each) && (each.checked ?? each.expanded) === undefined) fail('does not say whether it is checked');
    if (isContainer(each) && !content) fail('has no content');
    if (page && !controls[page.control]?.content?.items[page.item]) fail('is on a tab that is not there');
    if (content && content.first === undefined && content.selected.some(({ row }) => row >= content.items.length))
      fail('has a selected row that is not there');
  }
}
