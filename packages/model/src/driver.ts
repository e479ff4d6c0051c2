/**
 * The contract between the engine and a platform. A driver translates: it holds no waiting, matching or policy.
 *
 * - Every method that talks to an app takes the call's signal, and rejects with its reason soon after it aborts,
 *   whatever the app does. The signal also aborts when the call ends; elements stay usable until then.
 * - Failures are `PaneproofError`s. `STALE_REF` says that something went away before anything was sent, and makes the
 *   engine look again.
 * - All coordinates are physical screen pixels.
 */
import type { ExitStatus } from './exit-status.js';
import type { Point, Rect, Size } from './geometry.js';
import type { Key } from './keys.js';
import type { Facet, LiveElement, NativeWindow, ReadRequest } from './live-element.js';
import type { NotificationDriver, ShellSurface } from './shell.js';
import type { RegistryValue } from './state/registry.js';
import type { RecordedInput } from './user-input.js';

/** How to start a program. The engine has checked it, and has written the home files. */
export type LaunchRequest = ({ command: string } | { appId: string }) & {
  args: readonly string[];
  /** Merged over the desktop's; `undefined` removes a variable. */
  env: Readonly<Record<string, string | undefined>>;
  cwd: string | undefined;
};

/** What an app has printed so far. */
export interface Output {
  stdout: string;
  stderr: string;
}

/** A running program that has a window. */
export interface AppInfo {
  pid: number;
  name: string;
}

/** A monitor. */
export interface DisplayInfo {
  bounds: Rect;
  /** Physical pixels to one logical pixel. */
  scale: number;
  primary: boolean;
}

/** Pixels as red, green, blue and alpha bytes, in rows from the top. */
export interface Bitmap extends Size {
  data: Uint8Array;
}

/** An accessibility action or control message. None takes the foreground, except `focus`. */
export type Command =
  | { type: 'invoke' | 'toggle' | 'expand' | 'collapse' | 'focus' | 'scrollIntoView' }
  /** `select` replaces the selection. Either is sent to an item, row, cell, tab or radio button. */
  | { type: 'select' | 'addToSelection' }
  /** Sent to an item or row: takes it out of the selection. */
  | { type: 'removeFromSelection' }
  /** Sent to an element that has `scroll`; each from 0 to 1. */
  | ({ type: 'setScroll' } & Point)
  /** Sent to a dialog: presses its default button. */
  | { type: 'submit' }
  | { type: 'setValue'; value: string }
  | { type: 'setRange'; value: number }
  /** In wheel notches; positive is right and down. */
  | { type: 'scroll'; dx: number; dy: number };

/** A request to the window system. The engine waits for its effect. Only `activate` takes the foreground. */
export type WindowCommand =
  | { type: 'activate' | 'minimize' | 'maximize' | 'restore' | 'close' }
  | ({ type: 'move' } & Point)
  | ({ type: 'resize' } & Size);

/** What lies over an element. */
export interface Cover extends Pick<LiveElement, 'role' | 'name'> {
  /** It takes every press in its window, as a popover does. */
  modal?: boolean;
  /** It cannot be told from the element's own label, which passes a click on. */
  mayBeLabel?: true;
}

export type MouseButton = 'left' | 'middle' | 'right';

/** Real pointer and key events. Each resolves once the window system has taken it. */
export interface InputDriver {
  /** Why input would be dropped, such as a locked desktop or an elevated `target`; nothing if it would arrive. */
  obstacle(target: NativeWindow | undefined, signal: AbortSignal): Promise<Error | undefined>;
  pointerPosition(signal: AbortSignal): Promise<Point>;
  movePointer(to: Point, signal: AbortSignal): Promise<void>;
  setButton(button: MouseButton, down: boolean, signal: AbortSignal): Promise<void>;
  /** During a drag: whether it is known that what is under the pointer would not take the drop. */
  refusesDrop(signal: AbortSignal): Promise<boolean>;
  /** In whole notches; positive is right and down. */
  turnWheel(dx: number, dy: number, signal: AbortSignal): Promise<void>;
  /** A character's key comes with the modifiers that the layout needs for it. */
  setKey(key: Key, down: boolean, signal: AbortSignal): Promise<void>;
  /** Types exactly this text on any layout; `\n` is Enter and `\t` is Tab. */
  typeText(text: string, signal: AbortSignal): Promise<void>;
}

/** What was copied, in one format. Only the platform that made it knows what `format` and `layout` mean. */
export interface ClipboardEntry {
  format: string;
  /** How the bytes are to be taken, where the format alone does not say. */
  layout?: { type: string; bits: number };
  data: Uint8Array;
}

export interface ClipboardDriver {
  /** Empty if the clipboard holds no text. */
  read(signal: AbortSignal): Promise<string>;
  write(text: string, signal: AbortSignal): Promise<void>;
  clear(signal: AbortSignal): Promise<void>;
  /** All that it holds, pictures and formatting included. */
  readAll(signal: AbortSignal): Promise<ClipboardEntry[]>;
  writeAll(entries: readonly ClipboardEntry[], signal: AbortSignal): Promise<void>;
  /** What would be lost with this driver, where the one who copied has to serve it. */
  held?(): readonly ClipboardEntry[] | undefined;
}

/**
 * The keys under HKEY_CURRENT_USER. A `key` is the names that lead down from there. Where the last of them is a
 * symbolic link, each method works on the link itself.
 */
export interface RegistryDriver {
  /** Its values and the names of its subkeys; nothing if there is no such key. */
  read(key: readonly string[]): { link: boolean; values: RegistryValue[]; keys: string[] } | undefined;
  /** Also makes the keys above it. */
  createKey(key: readonly string[]): void;
  /** It must have no subkeys. */
  deleteKey(key: readonly string[]): void;
  setValue(key: readonly string[], value: RegistryValue): void;
  deleteValue(key: readonly string[], name: string): void;
}

/** An event as the platform gave it: only what kind of thing changed, and where. It never holds any text. */
export interface Notice {
  /** `value` is a field's text or number, `state` a name or state, and `structure` anything about children or windows. */
  type: 'focus' | 'value' | 'state' | 'structure';
  /** The key that the element has in a read, where the event tells. */
  key?: string;
}

/** One app: every process and window that came from a launch, or belongs to an attached process. */
export interface AppDriver {
  readonly pid: number;
  /** Resolves when the app has ended, a launcher's successor included, and its output is complete. Never rejects. */
  readonly exited: Promise<ExitStatus>;
  output(): Output;
  /** What to do about a launch that showed no window, where the driver knows the cause. */
  launchAdvice?(): string[];
  /** Its shown and minimised windows, oldest first. Answers even while the app is frozen. */
  windows(signal: AbortSignal): Promise<NativeWindow[]>;

  /** The live tree: an `application` whose children are the windows, oldest first. */
  read(request: ReadRequest, signal: AbortSignal): Promise<LiveElement>;
  /** An element from an earlier read, as it is now; with `deep`, also what is shown inside it. Nothing if it is gone. */
  reread(
    element: LiveElement,
    options: { facets: readonly Facet[]; deep: boolean },
    signal: AbortSignal,
  ): Promise<LiveElement | undefined>;
  /** Up to `count` rows or items of a truncated container from index `start`, each with its `row` set. */
  readRows(
    container: LiveElement,
    options: { start: number; count: number; facets: readonly Facet[] },
    signal: AbortSignal,
  ): Promise<LiveElement[]>;
  /** One cell of a truncated table; nothing if there is no such cell. */
  readCell(table: LiveElement, row: number, column: number, signal: AbortSignal): Promise<LiveElement | undefined>;
  /** The indices of up to `most` selected rows of a truncated container; nothing if the toolkit does not say. */
  selectedRows(container: LiveElement, most: number, signal: AbortSignal): Promise<number[] | undefined>;
  /** What lies over the element at this point, within its own window. Nothing if a click would reach the element. */
  coveredBy(element: LiveElement, point: Point, signal: AbortSignal): Promise<Cover | undefined>;

  /**
   * Sends the command once. False if the element does not offer it, so that nothing happened. It resolves when the app
   * has taken the command, even if the handler goes on to run a modal dialog or to end the app.
   */
  perform(element: LiveElement, command: Command, signal: AbortSignal): Promise<boolean>;
  /** Resolves when the app has caught up with the input sent so far; never, while it is frozen. */
  sync(signal: AbortSignal): Promise<void>;
  /** Whether the app has made itself known to accessibility, where it may do that only after it has shown a window. */
  hasTree?(signal: AbortSignal): Promise<boolean>;
  /** Resolves when a pointer button that has just gone down may come up, where the app could lose a quicker click. */
  holdPress?(signal: AbortSignal): Promise<void>;
  /** Takes the keyboard from the window's menu bar, where that can have it while another control has the focus. */
  leaveMenuBar?(window: NativeWindow, signal: AbortSignal): Promise<void>;
  /** Calls the listener when something may have changed, until the signal aborts. Not every change is announced. */
  watch(listener: () => void, signal: AbortSignal): void;
  /** Resolves once the listener gets this app's events, as it does until the signal aborts. */
  listen(listener: (notice: Notice) => void, signal: AbortSignal): Promise<void>;
  /**
   * Resolves once the listener gets the real pointer and key input that goes to this app, as it does until the signal
   * aborts. Input for other apps never reaches it, and is not kept.
   */
  recordInput(listener: (input: RecordedInput) => void, signal: AbortSignal): Promise<void>;
  /** What the user can do to make this app expose its tree, as a sentence or two. */
  accessibilityAdvice(): string;

  /** Ends the app's processes, frozen ones too, and resolves when they are gone. Never one older than the launch. */
  kill(): Promise<void>;
  /** Lets go of the app without ending it. */
  dispose(): void;
}

/** One desktop. */
export interface Driver {
  /** Whether nobody else uses its screen, pointer, keyboard and clipboard. */
  readonly isPrivate: boolean;
  /** A temporary folder that launched apps take for the user's home. */
  readonly home: string;
  /** The variables that a child process needs to join this desktop. */
  readonly env: Readonly<Record<string, string>>;
  readonly input: InputDriver;
  readonly clipboard: ClipboardDriver;
  readonly notifications: NotificationDriver;
  /** Aborts when the desktop has broken for good, with the error that names the cause. */
  readonly lost?: AbortSignal;
  /** Only on Windows. */
  readonly registry?: RegistryDriver;

  /** Starts the program, without waiting for a window. */
  launch(request: LaunchRequest, signal: AbortSignal): Promise<AppDriver>;
  attach(pid: number, signal: AbortSignal): Promise<AppDriver>;
  apps(signal: AbortSignal): Promise<AppInfo[]>;
  /** Every shown and minimised window, oldest first. */
  windows(signal: AbortSignal): Promise<NativeWindow[]>;
  /** The ids of top-level windows, the topmost first. */
  stacking(signal: AbortSignal): Promise<number[]>;
  /** The top-level window that a click at this point would reach. */
  windowAt(point: Point, signal: AbortSignal): Promise<NativeWindow | undefined>;
  controlWindow(window: NativeWindow, command: WindowCommand, signal: AbortSignal): Promise<void>;
  displays(signal: AbortSignal): Promise<DisplayInfo[]>;
  /** The bars and menus that this desktop has, shown or not. */
  shell(signal: AbortSignal): Promise<ShellSurface[]>;
  /** That area of the screen; with `window`, as that window alone draws it, even where it is covered. */
  capture(area: Rect, window: NativeWindow | undefined, signal: AbortSignal): Promise<Bitmap>;
  /**
   * Fills these areas with a colour, given as 0xRRGGBB, above all windows, until the returned function is called. The
   * paint takes neither focus nor input, and no other method counts it as a window.
   */
  overlay(areas: readonly [Rect, ...Rect[]], colour: number, signal: AbortSignal): Promise<() => Promise<void>>;
  /** Makes the home folder as it was at the start. No launched app is running. */
  resetHome(): Promise<void>;
  /** Ends all that the driver started, launched apps included, and removes its files. */
  close(): Promise<void>;
}

/** What a driver is opened with. The caller has checked it. */
export interface DriverOptions {
  headless?: boolean;
  size?: Size;
  scale?: number;
}

/** One line of `paneproof doctor`. */
export interface Check {
  title: string;
  /** A `warning` limits what works; a `failure` stops tests from running. */
  status: 'ok' | 'warning' | 'failure';
  /** What was found, and for a warning or failure how to fix it. */
  detail: string;
}

/** What a driver package exports, as `platform`. */
export interface Platform {
  open(options: DriverOptions): Promise<Driver>;
  /** Whether a desktop opened with these options is one that other processes share. */
  isShared(options: DriverOptions): boolean;
  /** For `doctor --self-test`. */
  sampleApps?(): SampleApps;
  /** Looks at this machine without changing it. */
  diagnose(): Promise<Check[]>;
  /** Installs the system packages that are missing, the `extra` ones too, and says so through `report`. */
  installDependencies(options: {
    extra: readonly string[];
    dryRun: boolean;
    report(line: string): void;
  }): Promise<void>;
}

/** How to start the small apps that come with the Windows driver. One that this machine cannot run is missing. */
export interface SampleApps {
  Win32: { command: string; args: string[] };
  WinForms?: SampleApps['Win32'];
  WPF?: SampleApps['Win32'];
}
