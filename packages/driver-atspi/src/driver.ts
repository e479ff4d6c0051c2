import {
  type AppDriver,
  type AppInfo,
  type Bitmap,
  type DisplayInfo,
  type Driver,
  type DriverOptions,
  type EventSink,
  type InputDriver,
  ignoreError,
  type LaunchRequest,
  messageOf,
  type NativeWindow,
  type OutputSink,
  PaneproofError,
  type Point,
  type Rect,
  type ShellSurface,
  unsupported,
  type WindowCommand,
} from '@paneproof/model';
import { AtspiApp } from './app.js';
import type { Peer } from './atspi/peer.js';
import { Registry } from './atspi/registry.js';
import { writeToolkitSettings } from './desktop/config-files.js';
import { inheritedEnv } from './desktop/environment.js';
import { startPrivateDesktop } from './desktop/private-desktop.js';
import { SESSION_TIMEOUT, type Session } from './desktop/session.js';
import { joinUserDesktop } from './desktop/user-desktop.js';
import { Notifications } from './notifications/client.js';
import { programName } from './processes/proc.js';
import { attachProgram, launchProgram, type Program } from './processes/program.js';
import { Workspace } from './processes/workspace.js';
import { requireDesktopPrograms } from './system/packages.js';
import { toolkitNamed, withAccessibility } from './toolkits/index.js';
import { Clipboard } from './x11/clipboard.js';
import { createInput } from './x11/input.js';
import { Keyboard } from './x11/keyboard.js';
import { hideOverlay, showOverlay } from './x11/overlay.js';
import { capture, clearBackground, keepWindowContents, listDisplays } from './x11/screen.js';
import { listShell } from './x11/shell.js';
import { Windows } from './x11/windows.js';

/** For requests that no call waits for, to a server that may have stopped. */
const HOUSEKEEPING_TIMEOUT = 1000;

/** A Linux desktop. */
export class AtspiDriver implements Driver {
  readonly input: InputDriver;
  readonly clipboard: Clipboard;
  readonly notifications: Notifications;
  readonly #workspace: Workspace;
  readonly #session: Session;
  readonly #windows: Windows;
  readonly #registry: Registry;
  readonly #keyboard: Keyboard;
  readonly #emit: EventSink;

  static async open(options: DriverOptions, emit: EventSink): Promise<Driver> {
    const programs = options.headless === false ? undefined : requireDesktopPrograms();
    const workspace = await Workspace.create();
    let driver: AtspiDriver | undefined;
    try {
      const session = await (programs
        ? startPrivateDesktop(workspace, programs, options)
        : joinUserDesktop(workspace.home, options));
      driver = new AtspiDriver(workspace, session, emit);
      const signal = AbortSignal.timeout(SESSION_TIMEOUT);
      keepWindowContents(session.x);
      await Promise.all([driver.#registry.start(signal), driver.#windows.start(signal), driver.notifications.start()]);
      // The server starts with the pointer in the middle, where it would rest on whatever window opens there.
      if (session.isPrivate) await driver.input.movePointer({ x: 0, y: 0 }, signal);
      return driver;
    } catch (error) {
      await (driver ?? workspace).close();
      if (error instanceof PaneproofError) throw error;
      throw new PaneproofError('DESKTOP_UNAVAILABLE', `the desktop does not answer: ${messageOf(error)}`, {
        cause: error,
      });
    }
  }

  private constructor(workspace: Workspace, session: Session, emit: EventSink) {
    this.#emit = emit;
    this.#workspace = workspace;
    this.#session = session;
    this.#windows = new Windows(session.x);
    this.#registry = new Registry(session.accessibilityBus, toolkitNamed);
    this.#keyboard = new Keyboard(session.x, (window, signal) => this.#peersOf(window, signal));
    this.input = createInput(session.x, this.#keyboard, this.#windows);
    this.clipboard = new Clipboard(session.x);
    this.notifications = new Notifications(session);
    const { lost } = session.x;
    lost.addEventListener('abort', () => emit({ type: 'lost', message: messageOf(lost.reason) }));
  }

  get isPrivate(): boolean {
    return this.#session.isPrivate;
  }

  get home(): string {
    return this.#workspace.home;
  }

  get env(): Readonly<Record<string, string>> {
    return this.#session.env;
  }

  async launch(to: number, request: LaunchRequest): Promise<AppDriver> {
    if (!('command' in request)) throw unsupported('appId names a packaged Windows app; on Linux, give a command');
    const env = { ...inheritedEnv(this.isPrivate), ...this.env, ...request.env };
    const pidsWithWindows = async (): Promise<number[]> =>
      (await this.windows(AbortSignal.timeout(HOUSEKEEPING_TIMEOUT))).map(({ pid }) => pid);
    const launch = withAccessibility({ ...request, env, folder: this.#workspace.folder });
    const print: OutputSink = (stream, text) => this.#emit({ type: 'output', to, stream, text });
    return this.#appOf(to, await launchProgram(this.#workspace, launch, pidsWithWindows, print));
  }

  async attach(to: number, pid: number): Promise<AppDriver> {
    return this.#appOf(to, attachProgram(pid));
  }

  async apps(signal: AbortSignal): Promise<AppInfo[]> {
    const pids = new Set(
      (await this.windows(signal)).filter(({ kind, pid }) => kind !== 'popup' && pid > 0).map(({ pid }) => pid),
    );
    return [...pids].map((pid) => ({ pid, name: programName(pid) }));
  }

  async windows(signal: AbortSignal): Promise<NativeWindow[]> {
    return (await this.#windows.list(signal)).map(({ info }) => info);
  }

  stacking(signal: AbortSignal): Promise<number[]> {
    return this.#windows.stacking(signal);
  }

  async windowAt(point: Point, signal: AbortSignal): Promise<NativeWindow | undefined> {
    return (await this.#windows.at(point, signal))?.info;
  }

  controlWindow(window: NativeWindow, command: WindowCommand, signal: AbortSignal): Promise<void> {
    return this.#windows.control({ ...window, id: window.host ?? window.id }, command, signal);
  }

  displays(signal: AbortSignal): Promise<DisplayInfo[]> {
    return listDisplays(this.#session.x, this.#session.scale, signal);
  }

  async shell(signal: AbortSignal): Promise<ShellSurface[]> {
    return listShell(this.#session.x, this.#windows, signal);
  }

  async capture(area: Rect, window: NativeWindow | undefined, signal: AbortSignal): Promise<Bitmap> {
    return capture(
      this.#session.x,
      area,
      window && (await this.#windows.frameOf(window.host ?? window.id, signal)),
      signal,
    );
  }

  async showOverlay(areas: readonly Rect[], colour: number, signal: AbortSignal): Promise<number[]> {
    return [await showOverlay(this.#session.x, areas, colour, signal)];
  }

  hideOverlay(ids: number[]): Promise<void> {
    return hideOverlay(this.#session.x, ids);
  }

  async resetHome(): Promise<void> {
    await this.#workspace.reset();
    if (!this.isPrivate) return;
    clearBackground(this.#session.x);
    await writeToolkitSettings(this.#workspace);
  }

  async close(): Promise<void> {
    // The display may be gone, and its keymap with it.
    await this.#keyboard
      .restore(AbortSignal.timeout(HOUSEKEEPING_TIMEOUT))
      .catch(ignoreError('restoring the keyboard map'));
    this.#registry.close();
    this.notifications.close();
    this.#session.x.close();
    await this.#workspace.close();
  }

  async #peersOf(window: number, signal: AbortSignal): Promise<Peer[]> {
    const owner = (await this.windows(signal)).find(({ id }) => id === window)?.pid;
    return this.#registry.peers((pid) => pid === owner, signal);
  }

  #appOf(to: number, program: Program): AppDriver {
    void program.exited.then((status) => this.#emit({ type: 'exit', to, status }));
    const shared = { windows: this.#windows, registry: this.#registry, keyboard: this.#keyboard, emit: this.#emit };
    return new AtspiApp(program, { ...this.#session, ...shared });
  }
}
