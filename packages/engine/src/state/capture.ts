import { invalid, type StateChange } from '@paneproof/model';
import {
  type AppState,
  captureFiles,
  captureRegistry,
  checkState,
  clipboardChanges,
  compareStates,
  type Description,
  diffFiles,
  diffRegistry,
  inHome,
  printable,
  STATE_FORMAT,
  STATE_VERSION,
} from '@paneproof/state';
import type { Call } from '../calls/call.js';
import type { AppContext } from '../context.js';
import { observe, observeFor } from './observe.js';
import type { CaptureOptions } from './options.js';

export async function captureState(call: Call, app: AppContext, options: CaptureOptions = {}): Promise<AppState> {
  const { files, registry, ignore = [], strict = false, visitTabs = true } = options;
  const { driver, allowFocus } = call.desktop;
  const seen = await observe(call, app, { ignore: [...ignore], strict, visitTabs });
  // Through JSON, so that a state equals itself after it has been saved.
  const { windows, unverifiable }: Description = JSON.parse(JSON.stringify({ ...seen, root: undefined }));
  if (windows.every(({ kind }) => kind === 'popup'))
    throw invalid(`the option ignore leaves no window of ${app.name} to capture`);
  const state: AppState = {
    format: STATE_FORMAT,
    version: STATE_VERSION,
    app: seen.app,
    options: seen.options,
    windows,
    clipboard: await driver.clipboard.read(call.signal),
    unverifiable,
  };
  if (!allowFocus) state.unverifiable.push({ target: 'focus', reason: 'this desktop does not allow taking it' });
  if (files) state.files = { home: driver.home, ...(await captureFiles(files, call.signal)) };
  if (registry) state.registry = await captureRegistry(driver.registry, registry);
  return state;
}

export async function diffState(call: Call, app: AppContext, json: unknown): Promise<StateChange[]> {
  const state = await checkState(json);
  const { driver, allowFocus } = call.desktop;
  const { differences } = compareStates(state, await observeFor(call, app, state), { focus: allowFocus });
  return printable([
    ...differences.map(({ change }) => change),
    ...clipboardChanges(state.clipboard, await driver.clipboard.read(call.signal)),
    ...(state.files ? await diffFiles(await inHome(state.files, driver.home), call.signal) : []),
    ...(state.registry ? await diffRegistry(driver.registry, state.registry) : []),
  ]);
}
