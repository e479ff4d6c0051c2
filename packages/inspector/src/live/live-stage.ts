import { type App, contextOf, type Desktop, type Locator, runAtMost } from '@paneproof/engine';
import {
  MATCH_TIME_LIMIT,
  matchSelector,
  PaneproofError,
  parseSelector,
  type Statement,
  typedTexts,
  unsupported,
  within,
} from '@paneproof/model';
import {
  type Command,
  type DebugMove,
  type DebugStatus,
  type ElementDiagnosis,
  type PageFinding,
  type PageInput,
  type Status,
  TRIED_ACTIONS,
  triedStatement,
} from '@paneproof/viewer';
import pLimit from 'p-limit';
import { assertionOn } from '../recorder/assertions.js';
import { Recording, type RecordingOptions } from '../recorder/recording.js';
import { keysOf } from './chords.js';
import { auditNow } from './findings.js';
import { forward } from './forward.js';
import { LiveApp } from './live-app.js';
import type { Reading } from './reading.js';
import { Stage } from './stage.js';

/** Someone who tries an action on what they see wants to hear soon why it cannot go ahead. */
const TRY_TIMEOUT = 3000;
const DIAGNOSE_TIMEOUT = 30_000;
const CLOSE_TIMEOUT = 3000;

/** The debugger, where a stage shows the steps of a test. */
export interface Controls {
  readonly status: DebugStatus;
  move(move: DebugMove): Promise<void>;
}

/** A running app. */
export class LiveStage extends Stage {
  readonly recording: Recording;
  readonly #controls: Controls | undefined;
  #shown: { desktop: Desktop; live: LiveApp } | undefined;
  #sent: Reading | undefined;
  #audit: { treeVersion: number; findings: Promise<PageFinding[]> } | undefined;
  readonly #queue = pLimit(1);

  constructor(options: RecordingOptions, controls?: Controls) {
    super();
    this.#controls = controls;
    this.recording = new Recording(options, () => this.announce());
  }

  /** Follows this app in place of the last; or none. */
  show(subject: { desktop: Desktop; app: App } | undefined): void {
    this.#shown?.live.stop();
    this.pictures.show(undefined);
    this.#shown = subject && { ...subject, live: new LiveApp(subject.app, this.pictures, () => this.#onChange()) };
    this.#onChange();
  }

  async record(isOn: boolean): Promise<void> {
    await (isOn ? this.recording.start(this.#running.live) : this.recording.stop());
  }

  /** The recording is complete when this resolves. */
  async close(): Promise<void> {
    // The last gesture is worked out from one more read, unless that takes too long.
    const stopped = this.recording.stop();
    await within(CLOSE_TIMEOUT, stopped);
    this.#shown?.live.stop();
    await stopped;
  }

  async run(command: Command): Promise<unknown> {
    switch (command.type) {
      case 'input':
        return this.#forwardInputs(command.inputs);
      case 'diagnose':
        return diagnose(this.#running.live.app.locator(command.selector));
      case 'audit':
        return this.#findings();
      case 'try':
        return this.recording.add(this.#running.live, (reading) => this.#try(command, reading));
      case 'assert':
        return this.recording.add(this.#running.live, async (reading) => assertion(command, reading), { always: true });
      case 'record':
        return this.record(command.isOn);
      case 'runner':
        return this.recording.setRunner(command.runner);
      case 'remove':
        return this.recording.remove(command.id);
      case 'restart':
        return this.#restart();
      case 'debug':
        return this.#controls?.move(command.move);
    }
  }

  protected describe(): Omit<Status, 'treeVersion'> {
    const { desktop, live } = this.#shown ?? {};
    return {
      title: live?.context.name ?? 'No app',
      desktop: desktop && !contextOf(desktop).driver.isPrivate ? 'visible' : 'private',
      problems: live?.problems ?? [],
      patches: live?.patches.current,
      ended: live?.ended === undefined ? undefined : { message: live.ended, canRestart: this.#canRestart },
      recording: this.recording.status,
      debug: this.#controls?.status,
    };
  }

  get #canRestart(): boolean {
    const context = this.#shown?.live.context;
    return !this.#controls && context?.relaunch !== undefined && !context.desktop.connection.lost.aborted;
  }

  get #running(): { desktop: Desktop; live: LiveApp } {
    const shown = this.#shown;
    if (!shown || shown.live.ended) throw new PaneproofError('APP_EXITED', shown?.live.ended ?? 'No app is running.');
    return shown;
  }

  #onChange(): void {
    const latest = this.#shown?.live.trees.latest;
    if (latest !== this.#sent) this.showTree(latest?.index.root);
    this.#sent = latest;
    this.recording.notice();
    this.announce();
  }

  #forwardInputs(inputs: PageInput[]): Promise<unknown> {
    const { desktop, live } = this.#running;
    // The pointer and keyboard of a visible desktop are the ones that the browser is being used with.
    if (!contextOf(desktop).driver.isPrivate)
      throw new PaneproofError('FOCUS_NOT_ALLOWED', 'On a visible desktop, use the app itself.');
    return this.#queue(async () => {
      for (const input of inputs.flatMap((each) => (each.type === 'text' ? keysOf(each.text) : [each]))) {
        if (live.ended && input.type !== 'release') continue;
        if (input.type === 'move') await forward(desktop, live.context, input);
        else
          await this.recording.send(input.type === 'wheel' ? undefined : input, () =>
            forward(desktop, live.context, input),
          );
      }
      live.poke();
    });
  }

  async #try({ selector, action, value }: Command & { type: 'try' }, reading: Reading | undefined): Promise<Statement> {
    const locator = this.#running.live.app.locator(selector);
    const match = () => reading && matchSelector(parseSelector(selector), reading.index)[0];
    const element = runAtMost(MATCH_TIME_LIMIT, match, () => undefined);
    const options = { timeout: TRY_TIMEOUT };
    if (action === 'right click') await locator.click({ ...options, button: 'right' });
    else if (takesValue(action)) await locator[action](value, options);
    else await locator[action](options);
    // GTK 4 shows that a field hides its text only once it holds some.
    const isPassword = typedTexts.isPassword(value);
    return triedStatement(
      selector,
      action,
      value,
      element && isPassword ? { ...element, states: ['password'] } : element,
    );
  }

  #findings(): Promise<PageFinding[]> {
    const { treeVersion } = this;
    const { app } = this.#running.live;
    const earlier = this.#audit;
    if (earlier?.treeVersion === treeVersion) return earlier.findings;
    const findings = Promise.allSettled([earlier?.findings]).then(() => auditNow(app));
    this.#audit = { treeVersion, findings };
    findings.catch(() => {
      if (this.#audit?.findings === findings) this.#audit = undefined;
    });
    return findings;
  }

  async #restart(): Promise<void> {
    const { desktop, live } = this.#shown ?? {};
    if (!desktop || !live?.ended || !this.#canRestart)
      throw unsupported('Only an app that was launched here and has ended can be started again.');
    const wasOn = this.recording.isOn;
    await this.recording.stop();
    // The app may have ended between a press and its release.
    await contextOf(desktop).inputLock.releaseAll();
    await live.app.restart();
    this.show({ desktop, app: live.app });
    const restart = async (): Promise<Statement> => ({ on: '', call: 'restart' });
    await this.recording.add(this.#running.live, restart, { always: wasOn });
    await this.record(wasOn);
  }
}

type WithValue = { [Name in keyof typeof TRIED_ACTIONS]: (typeof TRIED_ACTIONS)[Name] extends string ? Name : never };

function takesValue(action: keyof typeof TRIED_ACTIONS): action is WithValue[keyof WithValue] {
  return TRIED_ACTIONS[action] !== undefined;
}

async function diagnose(locator: Locator): Promise<ElementDiagnosis> {
  const { usable, problems, element } = await locator.diagnose({ timeout: DIAGNOSE_TIMEOUT });
  const { actions = [], shortcut, accessKey } = element ?? {};
  return {
    usable,
    problems: problems.map(({ message, advice }) => ({ message, advice })),
    actions,
    shortcut,
    accessKey,
  };
}

function assertion({ key, kind }: Command & { type: 'assert' }, reading: Reading | undefined): Statement {
  const element = reading?.find(key);
  if (reading && element) return assertionOn(reading, element, kind);
  throw new PaneproofError('STALE_REF', reading ? 'That element has gone.' : 'The app cannot be read now.');
}
