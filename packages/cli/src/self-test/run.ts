import { type App, type Desktop, openDesktop } from '@paneproof/api';
import { closeIgnoringCrashes } from '@paneproof/engine';
import { type Check, type Element, ignoreError, messageOf, type Output, type Platform } from '@paneproof/model';
import { DOTNET_STEPS } from './dotnet-steps.js';
import { TIMEOUT } from './steps.js';
import { WIN32_STEPS } from './win32-steps.js';

const STEPS = { Win32: WIN32_STEPS, WinForms: DOTNET_STEPS, WPF: DOTNET_STEPS };
/** PowerShell starts slowly on a machine that has not run it lately. */
const LAUNCH_TIMEOUT = 60_000;

/** What one of our own windows showed and printed when a step failed. */
export interface Evidence {
  step: string;
  output: Output;
  tree: Element | undefined;
}

export interface SelfTest {
  checks: Check[];
  evidence: Evidence[];
}

/** Drives the platform's own small apps. A step that fails does not stop the others. */
export async function selfTest({ sampleApps }: Platform): Promise<SelfTest | undefined> {
  if (!sampleApps) return undefined;
  const result: SelfTest = { checks: [], evidence: [] };
  const step = async <T>(title: string, work: () => Promise<T>, app?: App): Promise<T | undefined> => {
    const started = performance.now();
    try {
      const value = await work();
      result.checks.push({ title, status: 'ok', detail: `${Math.round(performance.now() - started)} ms` });
      return value;
    } catch (error) {
      result.checks.push({ title, status: 'failure', detail: messageOf(error) });
      const tree = await app?.tree({ view: 'raw' }).catch(ignoreError('reading the raw tree'));
      if (app) result.evidence.push({ step: title, output: app.output(), tree });
      return undefined;
    }
  };
  const drive = async (desktop: Desktop, toolkit: keyof typeof STEPS): Promise<void> => {
    const options = sampleApps()[toolkit];
    if (!options) {
      result.checks.push({ title: toolkit, status: 'warning', detail: 'not tested, since there is no PowerShell' });
      return;
    }
    const app = await step(`${toolkit}: Launch an app`, () => desktop.launch({ ...options, timeout: LAUNCH_TIMEOUT }));
    if (!app) return;
    for (const [title, work] of Object.entries(STEPS[toolkit]))
      await step(`${toolkit}: ${title}`, () => work(app, desktop), app);
    // After a failure it may still be there, in the next app's way.
    await app.close();
  };

  const desktop = await step('Open the desktop', () => openDesktop({ allowFocus: true, timeout: TIMEOUT }));
  if (!desktop) return result;
  try {
    for (const toolkit of ['Win32', 'WinForms', 'WPF'] as const) await drive(desktop, toolkit);
  } finally {
    await closeIgnoringCrashes(desktop);
  }
  return result;
}
