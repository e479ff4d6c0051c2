import type { Point } from '../geometry.js';
import type { Facet, LiveElement, NativeWindow, ReadRequest } from '../live-element.js';
import type { Output, Topic } from './events.js';

/** An accessibility action or control message. None takes the foreground, except `focus`. */
export type Command =
  | { type: 'invoke' | 'toggle' | 'expand' | 'collapse' | 'focus' | 'scrollIntoView' }
  /** `select` replaces the selection. Either is sent to an item, row, cell, tab or radio button. */
  | { type: 'select' | 'addToSelection' }
  /** Sent to an item or row: takes it out of the selection. */
  | { type: 'removeFromSelection' }
  /** Sent to an element that has `scroll`; each from 0 to 1. */
  | ({ type: 'setScroll' } & Point)
  /** Sent where `focusShowsEnabled`: offers the focus, also in a background window. False if that shows it disabled. */
  | { type: 'focus'; isTrial: true }
  /** Sent to a dialog: presses its default button. */
  | { type: 'submit' }
  | { type: 'setValue'; value: string }
  | { type: 'setRange'; value: number }
  /** In wheel notches; positive is right and down. */
  | { type: 'scroll'; dx: number; dy: number };

/** What lies over an element. */
export interface Cover extends Pick<LiveElement, 'role' | 'name' | 'isChildWindow'> {
  /** It takes every press in its window, as a popover does. */
  modal?: boolean;
  /** It cannot be told from the element's own label, which passes a click on. */
  mayBeLabel?: true;
  /** Nothing lies there, but the app would ignore a press just now, for this reason. */
  notReady?: string;
}

export type RereadRequest = { facets: readonly Facet[]; deep: boolean };
export type RowsRequest = { facets: readonly Facet[]; start: number; count: number };

/** One app: every process and window that came from a launch, or belongs to an attached process. */
export interface AppDriver {
  readonly pid: number;
  /** Its shown and minimised windows, oldest first. Answers even while the app is frozen. */
  windows(signal: AbortSignal): Promise<NativeWindow[]>;

  /** The live tree: an `application` whose children are the windows, oldest first. */
  read(request: ReadRequest, signal: AbortSignal): Promise<LiveElement>;
  /** An element from an earlier read, as it is now; with `deep`, also what is shown inside it. Nothing if it is gone. */
  reread(key: string, request: RereadRequest, signal: AbortSignal): Promise<LiveElement | undefined>;
  /** Up to `count` rows or items of a truncated container from index `start`, each with its `row` set. */
  readRows(container: string, request: RowsRequest, signal: AbortSignal): Promise<LiveElement[]>;
  /** One cell of a truncated table; nothing if there is no such cell. */
  readCell(table: string, row: number, column: number, signal: AbortSignal): Promise<LiveElement | undefined>;
  /** The indices of up to `most` selected rows of a truncated container; nothing if the toolkit does not say. */
  selectedRows(container: string, most: number, signal: AbortSignal): Promise<number[] | undefined>;
  /** What lies over the element at this point, within its own window. Nothing if a click would reach the element. */
  coveredBy(key: string, point: Point, signal: AbortSignal): Promise<Cover | undefined>;

  /**
   * Sends the command once. False if the element does not offer it, so that nothing happened. It resolves when the app
   * has taken the command, even if the handler goes on to run a modal dialog or to end the app.
   */
  perform(key: string, command: Command, signal: AbortSignal): Promise<boolean>;
  /** Resolves when the app has caught up with the input sent so far; never, while it is frozen. */
  sync(signal: AbortSignal): Promise<void>;
  /** Whether the app has made itself known to accessibility, where it may do that only after it has shown a window. */
  hasTree?(signal: AbortSignal): Promise<boolean>;
  /** Resolves when a pointer button that has just gone down may come up, where the app could lose a quicker click. */
  holdPress?(signal: AbortSignal): Promise<void>;
  /** Takes the keyboard from the window's menu bar, where that can have it while another control has the focus. */
  leaveMenuBar?(window: NativeWindow, signal: AbortSignal): Promise<void>;
  /** Sends this topic's events to the id until the signal aborts. It resolves once none will be missed. */
  subscribe(to: number, topic: Topic, signal: AbortSignal): Promise<void>;
  /** What the user can do about this, as lines of a message. Empty if the driver knows no cause. */
  advice(problem: { type: 'no window'; output: Output } | { type: 'no tree' }): Promise<string[]>;

  /** Ends the app's processes, frozen ones too, and resolves when they are gone. Never one older than the launch. */
  kill(): Promise<void>;
  /** Lets go of the app without ending it. */
  dispose(): Promise<void>;
}
