import type { App, LaunchOptions } from 'paneproof';
import { expect } from 'paneproof/playwright';

/** The Win32 form of fixtures/win32, which run.ts builds. */
export function form(...args: string[]): LaunchOptions & { command: string } {
  return { command: process.env.PANEPROOF_WIN32_FORM ?? 'form.exe', args };
}

/** The fixture's own account so far, as `click Submit` or `change Name "Ada"`. */
export function account(app: App): string[] {
  const lines = app.output().stdout.split('\n').slice(0, -1);
  return lines.map((line) => {
    const { event, target, value } = JSON.parse(line);
    return [event, target, ...(value === undefined ? [] : [JSON.stringify(value)])].join(' ');
  });
}

export async function expectAccount(app: App, ...lines: string[]): Promise<void> {
  await expect.poll(() => account(app)).toEqual(lines);
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
