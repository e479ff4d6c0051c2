/** The engine's end of the driver protocol: it hands each event to whoever it is for. */
import { setMaxListeners } from 'node:events';
import {
  type AppDriver,
  type Driver,
  type DriverEvent,
  type DriverOptions,
  type ExitStatus,
  type LaunchRequest,
  type Output,
  OutputBuffer,
  PaneproofError,
  type Platform,
  type Topic,
  type Topics,
} from '@paneproof/model';

/** One launch or attachment of an app. */
export interface AppRun {
  readonly driver: AppDriver;
  /** Never rejects. */
  readonly exited: Promise<ExitStatus>;
  output(): Output;
  /** Calls the listener until the signal aborts. It resolves once no event will be missed. */
  subscribe<T extends Topic>(topic: T, listener: (data: Topics[T]) => void, signal: AbortSignal): Promise<void>;
  /** Lets go of the app without ending it. */
  dispose(): Promise<void>;
}

type Receivers = Map<number, (event: DriverEvent) => void>;

export class Connection {
  #lastId = 0;

  static async open(platform: Pick<Platform, 'open'>, options: DriverOptions): Promise<Connection> {
    const receivers: Receivers = new Map();
    const lost = new AbortController();
    setMaxListeners(0, lost.signal);
    const driver = await platform.open(options, (event) => {
      if (event.type === 'lost') lost.abort(new PaneproofError('DESKTOP_UNAVAILABLE', event.message));
      else receivers.get(event.to)?.(event);
    });
    return new Connection(driver, lost.signal, receivers);
  }

  private constructor(
    readonly driver: Driver,
    /** Aborts when the desktop has broken for good, with the error that names the cause. */
    readonly lost: AbortSignal,
    private readonly receivers: Receivers,
  ) {}

  launch(request: LaunchRequest, signal: AbortSignal): Promise<AppRun> {
    return this.#run((id) => this.driver.launch(id, request, signal));
  }

  attach(pid: number, signal: AbortSignal): Promise<AppRun> {
    return this.#run((id) => this.driver.attach(id, pid, signal));
  }

  async #run(start: (id: number) => Promise<AppDriver>): Promise<AppRun> {
    const id = ++this.#lastId;
    const printed = { stdout: new OutputBuffer(), stderr: new OutputBuffer() };
    const exited = new Promise<ExitStatus>((resolve) => {
      this.receivers.set(id, (event) => {
        if (event.type === 'output') printed[event.stream].append(event.text);
        if (event.type === 'exit') resolve(event.status);
      });
    });
    const driver = await start(id).catch((error: unknown) => {
      this.receivers.delete(id);
      throw error;
    });
    return {
      driver,
      exited,
      output: () => ({ stdout: String(printed.stdout), stderr: String(printed.stderr) }),
      subscribe: (topic, listener, signal) => this.#subscribe(driver, topic, listener, signal),
      dispose: () => driver.dispose().finally(() => this.receivers.delete(id)),
    };
  }

  async #subscribe<T extends Topic>(
    app: AppDriver,
    topic: T,
    listener: (data: Topics[T]) => void,
    signal: AbortSignal,
  ) {
    signal.throwIfAborted();
    const id = ++this.#lastId;
    this.receivers.set(id, (event) => event.type === 'topic' && listener(event.data as Topics[T]));
    signal.addEventListener('abort', () => this.receivers.delete(id), { once: true });
    await app.subscribe(id, topic, signal);
  }
}
