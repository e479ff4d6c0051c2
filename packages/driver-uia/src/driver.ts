import {
  type AppDriver,
  type AppInfo,
  type Bitmap,
  type DisplayInfo,
  type Driver,
  type EventSink,
  invalid,
  type LaunchRequest,
  type NativeWindow,
  type OutputSink,
  type Point,
  type Rect,
  type ShellSurface,
  type WindowCommand,
} from '@paneproof/model';
import { type Services, WindowsApp } from './app.js';
import { clipboardOf } from './clipboard.js';
import { Home, removeFolder } from './home.js';
import { HostPool } from './host/host-pool.js';
import { Listener } from './host/listener.js';
import { notificationsOf } from './notifications.js';
import { AdoptedProgram } from './process/adopted-program.js';
import { joinArguments } from './process/command-line.js';
import { Environment } from './process/environment.js';
import { launchProgram } from './process/launched-program.js';
import { listProcesses, now } from './process/process.js';
import type { Program } from './process/program.js';
import { elevationObstacle } from './win32/access.js';
import { listDisplays, usePhysicalPixels } from './win32/displays.js';
import { allTopLevel } from './win32/hwnd.js';
import { Input } from './win32/input.js';
import { registry } from './win32/registry.js';
import { listShell } from './win32/shell.js';
import { controlWindow } from './win32/window-control.js';
import { topLevelAt, WindowList } from './win32/window-list.js';

/** The desktop that the user is signed in to. */
export class WindowsDriver implements Driver {
  readonly isPrivate = false;
  readonly input = new Input();
  readonly #home = new Home();
  readonly #hosts = new HostPool();
  readonly #windows = new WindowList();
  readonly #listener = new Listener(this.#home.path);
  readonly #apps = new Set<WindowsApp>();
  readonly home = this.#home.path;
  readonly env = this.#home.env;
  readonly clipboard = clipboardOf(this.#hosts);
  readonly notifications = notificationsOf(this.#hosts);
  readonly registry = registry;
  readonly #emit: EventSink;

  static async open(emit: EventSink, signal: AbortSignal): Promise<WindowsDriver> {
    usePhysicalPixels();
    const driver = new WindowsDriver(emit);
    try {
      // This fails if no host can start UI Automation.
      await driver.#hosts.borrow((host) => host.call(signal, 'abilities'));
    } catch (error) {
      await driver.close();
      throw error;
    }
    return driver;
  }

  private constructor(emit: EventSink) {
    this.#emit = emit;
  }

  async launch(to: number, request: LaunchRequest, signal: AbortSignal): Promise<AppDriver> {
    if ('appId' in request) {
      if (request.cwd !== undefined || Object.keys(request.env).length > 0) {
        throw invalid('Windows itself starts a packaged app, so an appId takes no env and no cwd');
      }
      const launchedAt = now();
      const pid = await this.#hosts.borrow((host) =>
        host.call(signal, 'activatePackage', request.appId, joinArguments(request.args)),
      );
      return this.#follow(to, new AdoptedProgram(pid, launchedAt));
    }
    const environment = new Environment(process.env, this.env, request.env);
    const withWindows = (pids: ReadonlySet<number>): number[] => this.#windows.list(pids).map(({ pid }) => pid);
    const print: OutputSink = (stream, text) => this.#emit({ type: 'output', to, stream, text });
    return this.#follow(to, await launchProgram(request, environment, withWindows, print, signal));
  }

  async attach(to: number, pid: number): Promise<AppDriver> {
    return this.#follow(to, new AdoptedProgram(pid));
  }

  async apps(): Promise<AppInfo[]> {
    const names = new Map(listProcesses().map(({ pid, file }) => [pid, file]));
    const pids = new Set(this.#windows.list().flatMap(({ pid, kind }) => (kind === 'popup' ? [] : pid)));
    return [...pids].map((pid) => ({ pid, name: names.get(pid) ?? '' }));
  }

  async windows(): Promise<NativeWindow[]> {
    return this.#windows.list();
  }

  async stacking(): Promise<number[]> {
    return allTopLevel();
  }

  async windowAt(point: Point): Promise<NativeWindow | undefined> {
    const hwnd = topLevelAt(point);
    return hwnd ? this.#windows.describe(hwnd) : undefined;
  }

  async controlWindow(window: NativeWindow, command: WindowCommand, signal: AbortSignal): Promise<void> {
    const denied = command.type === 'activate' ? undefined : elevationObstacle(window);
    if (denied) throw denied;
    signal.throwIfAborted();
    const done =
      command.type === 'maximize' && (await this.#hosts.borrow((host) => host.call(signal, 'maximize', window.id)));
    if (!done) controlWindow(window.id, command);
  }

  async displays(): Promise<DisplayInfo[]> {
    return listDisplays();
  }

  async shell(): Promise<ShellSurface[]> {
    return listShell(this.#windows.list());
  }

  capture(area: Rect, window: NativeWindow | undefined, signal: AbortSignal): Promise<Bitmap> {
    return this.#hosts.borrow((host) => host.call(signal, 'capture', area, window?.id));
  }

  showOverlay(areas: readonly Rect[], colour: number): Promise<number[]> {
    return this.#listener.showOverlay(areas, colour);
  }

  hideOverlay(ids: number[]): Promise<void> {
    return this.#listener.hideOverlay(ids);
  }

  async resetHome(): Promise<void> {
    this.#home.reset();
  }

  async close(): Promise<void> {
    this.input.releaseAll();
    const apps = [...this.#apps];
    await Promise.all(apps.map((app) => app.kill()));
    await Promise.all(apps.map((app) => app.dispose()));
    await Promise.all([this.#hosts.close(), this.#listener.close()]);
    removeFolder(this.home);
  }

  #follow(to: number, program: Program): WindowsApp {
    void program.exited.then((status) => this.#emit({ type: 'exit', to, status }));
    const services: Services = {
      hosts: this.#hosts,
      listener: this.#listener,
      windows: this.#windows,
      input: this.input,
      emit: this.#emit,
    };
    const app = new WindowsApp(program, services, () => this.#apps.delete(app));
    this.#apps.add(app);
    return app;
  }
}
