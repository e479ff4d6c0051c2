import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { LaunchOptions } from 'paneproof';
import { CACHE_ROOT } from '../../scripts/wine/cache.ts';
import { type Form, fixture } from './form.ts';

/** Joining strings inline spares each start the making of method handles. */
const COMPILER_OPTIONS = ['-encoding', 'UTF-8', '--release', '17', '-XDstringConcat=inline'];
/** The form lives for seconds, so a cheap start is worth more than a fast run. */
const CHEAP_START = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-XX:-UsePerfData', '-Xshare:auto'];

let classes: string | undefined;

/** The folder of the form's classes, compiled once for each state of the sources. Nothing if they do not compile. */
export function swingClasses(): string | undefined {
  if (classes) return classes;
  const hash = createHash('sha256').update(COMPILER_OPTIONS.join());
  for (const source of sources()) hash.update(readFileSync(source));
  const folder = path.join(CACHE_ROOT, `swing-${hash.digest('hex').slice(0, 16)}`);
  if (!existsSync(folder)) compileInto(folder);
  classes = existsSync(folder) ? folder : undefined;
  return classes;
}

function sources(): string[] {
  const names = readdirSync(fixture('swing')).filter((name) => name.endsWith('.java'));
  return names.sort().map((name) => fixture(`swing/${name}`));
}

/** The folder appears whole or not at all. Of two workers that compile at once, the second drops its copy. */
function compileInto(folder: string): void {
  mkdirSync(CACHE_ROOT, { recursive: true });
  const draft = mkdtempSync(`${folder}.`);
  try {
    const { status } = spawnSync('javac', [...COMPILER_OPTIONS, '-d', draft, ...sources()], { stdio: 'inherit' });
    if (status === 0) renameSync(draft, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** Without classes it is the launch that fails, so that the other toolkits' tests still run. */
export function launchSwing(main: string, args: string[]): LaunchOptions {
  return { command: 'java', args: [...CHEAP_START, '-cp', swingClasses() ?? fixture('swing'), main, ...args] };
}

export const swing: Form = {
  name: 'Swing',
  launch: (...args) => launchSwing('OrderForm', args),
  limits: ['placeholders'],
  stateful: true,
};
