import {
  type App,
  atCallSite,
  checkArgument,
  fromCallSite,
  isTarget,
  type Locator,
  Rule,
  retry,
  runStep,
  Step,
  saveFile,
  type Target,
  targetOf,
} from '@paneproof/engine';
import { type Element, invalidFile, isRecord } from '@paneproof/model';
import { type Entry, readBaseline, writeBaseline } from './baseline.js';
import { conclude, type Outcome } from './conclude.js';
import type { AuditResult } from './finding.js';
import { type Inspection, inspectSaved, treeAround } from './inspection.js';
import { checkKeyboard } from './live/keyboard.js';
import { type LiveInspection, look } from './live/look.js';
import { type AuditOptions, type Settings, settingsOf } from './options.js';
import { formatReport } from './reports/index.js';

const isElement = (value: unknown): boolean =>
  isRecord(value) &&
  typeof value.role === 'string' &&
  typeof value.name === 'string' &&
  Array.isArray(value.states) &&
  Array.isArray(value.actions) &&
  Array.isArray(value.children) &&
  value.children.every(isElement);

const subjectRule = Rule.of(
  'an app, a window, a locator, or an element as tree() gives it',
  (value) => isTarget(value) || isElement(value),
);

/**
 * Checks what a keyboard or screen-reader user could not do in an app, a window, a locator's one match, or a tree that
 * `tree()` gave. It looks once; `expect(target).toBeAccessible()` waits. An empty tree throws `ACCESSIBILITY_OFF`.
 */
export async function audit(target: App | Locator | Element, options?: AuditOptions): Promise<AuditResult> {
  const job = atCallSite(() => auditOf(target, options), 'audit');
  return (await fromCallSite(() => job.run(target))).result;
}

export function auditOf(subject: unknown, options: AuditOptions | undefined): Audit {
  checkArgument('the target', subject, subjectRule);
  return new Audit(settingsOf(options, { live: isTarget(subject) }));
}

/** The stages of one audit, which the library, the matcher and the command line each go through in their way. */
export class Audit {
  #baseline: Promise<Entry[] | undefined> | undefined;

  constructor(readonly settings: Settings) {}

  /** Reads the baseline, once. A missing one is an error, unless it is to be written. */
  baseline(): Promise<Entry[] | undefined> {
    const { baseline: file, updateBaseline } = this.settings;
    this.#baseline ??= (async () => {
      if (file === undefined) return undefined;
      const entries = await readBaseline(file);
      if (entries || updateBaseline) return entries ?? [];
      const ways =
        '--update-baseline on the command line, updateBaseline: true in code, or --update-snapshots in a test';
      throw invalidFile(`the baseline ${file} does not exist. Write it with ${ways}.`);
    })();
    return this.#baseline;
  }

  /** With `restore: false`, the keyboard walk leaves the app as it ends up. */
  async run(subject: App | Locator | Element, { restore = true } = {}): Promise<Outcome> {
    if (!isTarget(subject)) {
      const tree = treeAround(subject as Element);
      return this.finish(inspectSaved(tree, tree.root, this.settings));
    }
    const target = targetOf(subject, 'the target');
    const options = { timeout: this.settings.timeout };
    const inspection = await runStep(target, Step.read('audit', 'Audit'), options, async (call) => {
      await this.baseline();
      return retry(call, () => look(call, target, this.settings));
    });
    return this.finishLive(target, inspection, { restore });
  }

  async finishLive(target: Target, inspection: LiveInspection, { restore = true } = {}): Promise<Outcome> {
    if (this.settings.keyboard) await checkKeyboard(target, inspection, this.settings, restore);
    return this.finish(inspection);
  }

  /** The outcome so far. Nothing is written. */
  async judge(inspection: Inspection): Promise<Outcome> {
    return conclude(inspection, this.settings, await this.baseline());
  }

  /** The final outcome, once the baseline and the report are written. */
  async finish(inspection: Inspection): Promise<Outcome> {
    const { baseline: file, updateBaseline, out, format } = this.settings;
    let outcome = await this.judge(inspection);
    if (updateBaseline && file !== undefined) {
      const { result, notes } = conclude(inspection, this.settings);
      // An update without the keyboard must not forget what the keyboard found.
      const others = (await this.baseline())?.filter((entry) => !result.rules.includes(entry.rule)) ?? [];
      const entries = [...others, ...[...notes.violations, ...notes.review].map(({ entry }) => entry)];
      await writeBaseline(file, entries);
      outcome = conclude(inspection, this.settings, entries);
    }
    if (out !== undefined) await saveFile(out, formatReport(outcome, format), 'the report');
    return outcome;
  }
}
