import type { Point, Rect, StateChange, StateValue } from '@paneproof/model';
import type { ControlState, Place, WindowState } from './schema.js';

/** One thing to do to the app. Windows, controls and rows are those of the app as it is now. */
export type Fix = { window: WindowState } & (WindowFix | ({ control: ControlState } & ControlFix));

export type WindowFix =
  { type: 'close' | 'activate' } | { type: 'show'; state: WindowState['state'] } | { type: 'place'; bounds: Rect };

export type ControlFix =
  | { type: 'value'; value: string; number: number | undefined }
  /** With `item`, it is that item or cell of the container. */
  | { type: 'check'; checked: boolean | 'mixed'; item?: Place }
  | { type: 'expand'; expanded: boolean; item?: Place }
  | { type: 'select'; wanted: Place[]; unwanted: Place[] }
  | { type: 'tab'; row: number }
  | { type: 'scroll'; to: Point }
  | { type: 'scrollToRow'; row: number }
  | { type: 'focus' };

/** A change, with what would undo it, or else why nothing can. */
export type Difference = { change: StateChange } & ({ fix: Fix } | { obstacle: string });

/** What a control is compared in. */
export interface Context extends Pick<ControlState, 'actions'> {
  /** Its window as it was, and as it is now. */
  oldWindow: WindowState;
  window: WindowState;
  sameRun: boolean;
  strict: boolean;
}

export const ONLY_THE_APP = 'only the app can undo this';

export function changed(target: string, property: string, before: StateValue, after: StateValue): StateChange {
  return { kind: 'changed', target, property, before, after };
}
