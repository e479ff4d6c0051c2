/** Refuses a state that was captured from another app. */

import { invalid, type PaneproofError } from '@paneproof/model';
import { areAlike } from './pair.js';
import type { AppIdentity, AppState, WindowState } from './schema.js';

function foreign(own: string, other: string): PaneproofError {
  return invalid(`the state is of another app: ${own}, not ${other}`);
}

export function checkSameProgram({ app }: AppState, now: AppIdentity): void {
  const describe = ({ program, toolkit }: AppIdentity): string => (toolkit ? `${program} (${toolkit})` : program);
  if (describe(app) !== describe(now)) throw foreign(describe(app), describe(now));
}

/** A program such as Python runs many apps, so one of the state's windows must be like one that is open. */
export function checkSameWindows({ windows }: AppState, now: WindowState[]): void {
  const fits = (was: WindowState): boolean =>
    now.some((window) => areAlike(was, window) || (was.title !== '' && was.title === window.title));
  const titleOf = ([oldest]: WindowState[]): string => JSON.stringify(oldest?.title ?? '');
  if (!windows.some(fits)) throw foreign(`one with the window ${titleOf(windows)}`, titleOf(now));
}

export const STATE_FORMAT = 'paneproof-state';
export const STATE_VERSION = 1;
