import { isDeepStrictEqual } from 'node:util';
import {
  type App,
  borrowDesktop,
  checkArgument,
  checkOptions,
  type Desktop,
  type DesktopOptions,
  Rule,
  type Step,
} from '@paneproof/engine';
import { hasCode, invalid, isRecord, messageOf, PaneproofError, parseSelector, typedTexts } from '@paneproof/model';
import { type AppOptions, KeptApp } from './kept-app.js';
import type { TracedTest } from './test-record.js';

/** What deciding on reuse needs of a test. */
export interface ReusingTest extends Pick<TracedTest, 'annotate'> {
  file: string;
  titles: readonly string[];
  options: { desktopOptions: DesktopOptions };
  hasFailed(): boolean;
}

const UNCAPTURABLE = 'The app is launched anew for each test, because its state could not be captured.';

const reuseRule = Rule.of('true, false or { ignore }', (value) => typeof value === 'boolean' || isRecord(value));

/** Gives each test of a worker its app: a new one, or with `reuse` that of the test before, restored. */
export class AppSupply {
  /** Set where it is known, before a test's desktop is prepared, which app the test will ask for. */
  expected: AppOptions | undefined;
  #kept: KeptApp | undefined;
  #lent: App | undefined;
  #last: ReusingTest | undefined;
  readonly #crashes: PaneproofError[] = [];
  /** Finding that out again would cost each test seconds. */
  readonly #uncapturable: AppOptions[] = [];

  get isKeeping(): boolean {
    return this.#kept !== undefined;
  }

  /** Before a test gets its desktop: restores the kept app if the test may want it, and otherwise closes it. */
  async prepare(test: ReusingTest): Promise<void> {
    const [kept, last] = [this.#kept, this.#last];
    this.#last = test;
    if (!kept || !last) return;
    // A test that asks for the desktop first has not named its app yet, but its neighbours have the same options.
    const mayWant = this.expected !== undefined || groupOf(test) === groupOf(last);
    if (!mayWant || !kept.suits({ appOptions: this.expected, desktopOptions: test.options.desktopOptions }))
      return this.close();
    const problem = await kept.restore();
    if (!problem) return;
    report(
      test,
      `The app is launched anew, because it could not be restored after "${last.titles.at(-1)}".\n${problem}`,
    );
    await this.close();
  }

  /** `screen` is the worker's desktop, and `desktop` the test's loan of it. */
  async supply(test: ReusingTest, screen: Desktop, desktop: Desktop, appOptions: AppOptions): Promise<App> {
    const reuse = appOptions?.reuse;
    const setup = { appOptions, desktopOptions: test.options.desktopOptions };
    if (!reuse || !this.#kept?.suits(setup)) await this.close();
    const app = this.#kept?.lendTo(desktop) ?? (await launchAnew(desktop, appOptions));
    if (!reuse) return app;
    if (this.#uncapturable.some((options) => isDeepStrictEqual(options, appOptions))) {
      test.annotate({ type: 'relaunch', description: UNCAPTURABLE });
      return app;
    }
    try {
      this.#kept ??= await KeptApp.keep(app, borrowDesktop(screen, setup.desktopOptions), setup);
      this.#lent = app;
    } catch (error) {
      this.#uncapturable.push(appOptions);
      report(test, `${UNCAPTURABLE}\n${messageOf(error)}`);
    }
    return app;
  }

  watch(step: Step): void {
    this.#kept?.watch(step);
  }

  /** After a test, before its desktop closes. False if the kept app has to be closed with that. */
  takeBack(test: ReusingTest): boolean {
    const [kept, lent] = [this.#kept, this.#lent];
    this.#lent = undefined;
    if (!kept) return false;
    const reason = test.hasFailed() ? 'the test failed' : lent && kept.takeBack(lent);
    if (reason)
      test.annotate({ type: 'relaunch', description: `The app is not reused after this test, because ${reason}.` });
    return !reason;
  }

  async close(): Promise<void> {
    const kept = this.#kept;
    this.#kept = undefined;
    await kept?.close().catch((error: unknown) => {
      if (!hasCode(error, 'APP_EXITED')) throw error;
      this.#crashes.push(new PaneproofError('APP_EXITED', `the app that was kept for reuse: ${error.message}`));
    });
  }

  /** The crashes of kept apps since the last call. */
  takeCrashes(): PaneproofError[] {
    return this.#crashes.splice(0);
  }
}

export function launchAnew(desktop: Desktop, options: AppOptions): Promise<App> {
  checkAppOptions(options);
  const { reuse: _reuse, ...launchOptions } = options;
  return desktop.launch(launchOptions);
}

function groupOf({ file, titles }: ReusingTest): string {
  return JSON.stringify([file, titles.slice(0, -1)]);
}

/** Printed too, since the usual reporters show no annotations and the time lost would be a riddle. */
function report(test: ReusingTest, text: string): void {
  const description = typedTexts.redactOutput(text);
  test.annotate({ type: 'relaunch', description });
  console.warn(`paneproof: ${description}`);
}

function checkAppOptions(options: AppOptions | undefined): void {
  if (!options || Object.keys(options).every((name) => name === 'reuse')) {
    const message = "the app fixture needs a program to start. Add: test.use({ appOptions: { command: 'your-app' } })";
    throw invalid(message);
  }
  const { reuse = false } = options;
  checkArgument('appOptions.reuse', reuse, reuseRule);
  if (typeof reuse === 'object') {
    checkOptions(reuse, { ignore: Rule.listOf(Rule.string) });
    for (const selector of reuse.ignore ?? []) parseSelector(selector);
  }
}
