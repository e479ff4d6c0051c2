/** `inspect` and `codegen`: one page, which the second opens recording. */

import { existsSync } from 'node:fs';
import path from 'node:path';
import { type App, type Desktop, openDesktop, type Size } from '@paneproof/api';
import { closeIgnoringCrashes } from '@paneproof/engine';
import { loadInspector, openInBrowser, type PageServer } from '@paneproof/inspector';
import { type GeneratedTest, invalid, type Runner } from '@paneproof/model';
import { configFileIn } from '@paneproof/runner';
import { EXIT } from './report.js';
import { type SubjectOptions, savedTreeIn } from './subject.js';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const PLAYWRIGHT_CONFIGS = ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((ending) => `playwright.config.${ending}`);

interface Flags extends SubjectOptions {
  records: boolean;
  out?: string;
  force?: boolean;
  cwd?: string;
  headed?: boolean;
  allowFocus?: boolean;
  size?: Size;
  scale?: number;
  target?: Runner;
  port?: number;
  open: boolean;
}

export async function inspect(words: string[], flags: Flags): Promise<void> {
  const { records, out, port, app: name, headed, size, scale, allowFocus } = flags;
  if (records && words.length === 0 && name === undefined)
    throw invalid('give a command to launch, as in "codegen -- mousepad", or --app NAME');
  const file = savedTreeIn(records ? 'codegen' : 'inspect', words, flags);
  if (file !== undefined && records) throw invalid(`nothing can be recorded on a saved tree. Use "inspect ${file}".`);
  const { checkOutFile, inspectApp, inspectFile } = await loadInspector();
  if (file !== undefined) return serveUntilStopped(await inspectFile(file, port), flags);
  if (out !== undefined) checkOutFile(out, { mayReplace: flags.force ?? false });

  const headless = name === undefined && !headed ? undefined : false;
  const desktop = await openDesktop({ headless, size, scale, allowFocus });
  try {
    const { app, how } = await start(desktop, words, flags);
    const test = {
      title: 'test',
      runner: flags.target ?? likelyRunner(),
      app: how,
      desktopOptions: { size: size && { options: { ...size } }, scale },
      home: desktop.home,
    };
    const inspector = await inspectApp({ desktop, app }, { port, records, test, file: out });
    await serveUntilStopped(inspector, flags);
    report(inspector.recorded(), out);
  } finally {
    await closeIgnoringCrashes(desktop);
  }
}

async function start(
  desktop: Desktop,
  [command = '', ...args]: string[],
  { app: name, timeout, cwd: given }: Flags,
): Promise<{ app: App; how: GeneratedTest['app'] }> {
  if (name === undefined) {
    const cwd = given ?? (args.length === 0 && isInstalled(command) ? '~' : undefined);
    const launch = { command, args: args.length > 0 ? args : undefined, cwd };
    return { app: await desktop.launch({ ...launch, timeout }), how: { launch } };
  }
  if (!/^\d+$/.test(name)) return { app: await desktop.attach({ name, timeout }), how: { attach: { name } } };
  // A later run has another process id, so the test attaches by name or title.
  const app = await desktop.attach({ pid: Number(name), timeout });
  const program = (await desktop.apps()).find(({ pid }) => pid === app.pid)?.name;
  return { app, how: { attach: program ? { name: program } : { title: await app.window().title() } } };
}

/**
 * Such a program starts in the home folder, as it does from a menu. Its dialogs then save there, and not into the project,
 * where the next run would find the file.
 */
function isInstalled(command: string): boolean {
  return path.basename(command) === command && !existsSync(command);
}

function likelyRunner(): Runner {
  return !configFileIn('.') && PLAYWRIGHT_CONFIGS.some((name) => existsSync(name)) ? 'playwright' : 'test';
}

async function serveUntilStopped(server: PageServer, { records, out, open }: Flags): Promise<void> {
  const stopped = new Promise((resolve) => {
    for (const signal of STOP_SIGNALS) process.once(signal, resolve);
  });
  const saving = out === undefined ? '' : `The test is kept in ${path.normalize(out)}.\n`;
  process.stdout.write(
    `The ${records ? 'recorder' : 'inspector'} is at ${server.url}\n${saving}Press Ctrl+C to stop.\n`,
  );
  if (open) openInBrowser(server.url);
  await stopped;
  await server.close();
}

/** What is in no file is printed, so that it is not lost. */
function report(recorded: { source: string; isSaved: boolean } | undefined, out: string | undefined): void {
  if (!recorded) {
    if (out !== undefined) process.stdout.write('\nNothing was recorded.\n');
    return;
  }
  process.stdout.write(recorded.isSaved ? `\nWrote ${out}\n` : `\n${recorded.source}`);
  if (recorded.isSaved || out === undefined) return;
  process.stderr.write(`paneproof: ${out} could not be written, so the test is printed above\n`);
  process.exitCode = EXIT.failed;
}
