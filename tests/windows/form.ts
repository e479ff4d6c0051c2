import type { App, LaunchOptions } from 'paneproof';
import { account, expectAccount as poll } from '../conformance/suite.ts';
import { win32 } from '../fixtures.ts';

/** The Win32 form of fixtures/win32, which run.ts builds. */
export function form(...args: string[]): LaunchOptions & { command: string } {
  return { command: '', ...win32.launch(...args) };
}

export { account };

export async function expectAccount(app: App, ...lines: string[]): Promise<void> {
  await poll(app).toEqual(lines);
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
