import { setTimeout as delay } from 'node:timers/promises';
import type { App, Desktop } from '@paneproof/api';

/** By their titles. A step fails by throwing. */
export type Steps = Record<string, (app: App, desktop: Desktop) => Promise<unknown>>;

export const TIMEOUT = 10_000;
export const semantic = { input: 'semantic' } as const;
export const physical = { input: 'physical' } as const;
const POLL = 20;

export const linesOf = (app: App): string[] => app.output().stdout.split('\n');

/** Waits until the app prints this line. Only the app can prove that it received something, and not the driver. */
export async function expectOutput(app: App, line: string): Promise<void> {
  const giveUp = performance.now() + TIMEOUT;
  while (!linesOf(app).includes(line)) {
    if (performance.now() > giveUp) throw new Error(`the app did not report ${JSON.stringify(line)}`);
    await delay(POLL);
  }
}

export async function closeApp(app: App): Promise<void> {
  await app.window().close();
  const { code } = await app.waitForExit({ timeout: TIMEOUT });
  if (code !== 0) throw new Error(`it exited with status ${code}`);
}
