import type { Point, Rect, Size } from '../geometry.js';
import type { NativeWindow } from '../live-element.js';
import type { NotificationDriver, ShellSurface } from '../shell.js';
import type { AppDriver } from './app.js';
import type { ClipboardDriver, InputDriver, RegistryDriver } from './devices.js';

/** How to start a program. The engine has checked it, and has written the home files. */
export type LaunchRequest = ({ command: string } | { appId: string }) & {
  args: readonly string[];
  /** Merged over the desktop's; `undefined` removes a variable. */
  env: Readonly<Record<string, string | undefined>>;
  cwd: string | undefined;
};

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

/** A request to the window system. The engine waits for its effect. Only `activate` takes the foreground. */
export type WindowCommand =
  | { type: 'activate' | 'minimize' | 'maximize' | 'restore' | 'close' }
  | ({ type: 'move' } & Point)
  | ({ type: 'resize' } & Size);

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
  /** Only on Windows. */
  readonly registry?: RegistryDriver;

  /** Starts the program, without waiting for a window. Its output and its exit are sent to the id. */
  launch(to: number, request: LaunchRequest, signal: AbortSignal): Promise<AppDriver>;
  attach(to: number, pid: number, signal: AbortSignal): Promise<AppDriver>;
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
   * Fills these areas with a colour, given as 0xRRGGBB, above all windows. The paint takes neither focus nor input, and
   * no other method counts it as a window. It returns the ids for `hideOverlay`.
   */
  showOverlay(areas: readonly [Rect, ...Rect[]], colour: number, signal: AbortSignal): Promise<number[]>;
  /** Never rejects. */
  hideOverlay(ids: number[]): Promise<void>;
  /** Makes the home folder, and a private desktop's background, as at the start. No launched app is running. */
  resetHome(): Promise<void>;
  /** Ends all that the driver started, launched apps included, and removes its files. */
  close(): Promise<void>;
}
