/** Appends what one command does to a trace. */
import { mkdtemp, rm } from 'node:fs/promises';
import path from 'node:path';
import { contextOf, type Desktop, runStep, Step } from '@paneproof/engine';
import { messageOf } from '@paneproof/model';
import { appendTrace, checkAppendable, startRecorder } from '@paneproof/trace';
import type { Result } from './command.js';

interface Traced {
  dir: string;
  command: string;
  /** Whether a step is this command's, and not that of another which runs while it waits. */
  isOwn(step: Step): boolean;
}

/** The command is recorded apart and added at its end, so that several can be under way at once. */
export async function traced(
  desktop: Desktop,
  { dir, command, isOwn }: Traced,
  run: () => Promise<Result>,
): Promise<Result> {
  checkAppendable(dir);
  // The desktop's own temporary folder goes even if this process is killed.
  const part = await mkdtemp(path.join(desktop.env.TMPDIR ?? desktop.env.TEMP ?? desktop.home, '.trace-'));
  const warn = (message: string): void => process.emitWarning(message, 'PaneproofWarning');
  const steps: Step[] = [];
  const isOfCommand = (step: Step): boolean => isOwn(step) && steps.push(step) > 0;
  try {
    const recorder = await startRecorder(desktop, { dir: part, isOfCommand, onFailure: warn });
    const [outcome] = await Promise.allSettled([run()]);
    const hasFailedStep = steps.some((step) => step.progress().error !== undefined);
    if (outcome.status === 'rejected' ? !hasFailedStep : steps.length === 0) await addStep(desktop, command, outcome);
    await recorder.stop();
    // What the command did stands, whatever becomes of its trace.
    await appendTrace(dir, part).catch((error) => warn(`${command} is missing from the trace: ${messageOf(error)}`));
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  } finally {
    await rm(part, { recursive: true, force: true });
  }
}

/** For a command that made no call of the library, or failed outside one. */
async function addStep(desktop: Desktop, command: string, outcome: PromiseSettledResult<unknown>): Promise<void> {
  await runStep({ desktop: contextOf(desktop) }, Step.read(command, `Run ${command}`), undefined, async () => {
    if (outcome.status === 'rejected') throw outcome.reason;
  }).catch(() => {});
}
