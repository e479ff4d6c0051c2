import { invalid } from '@paneproof/model';
import type { DesktopContext, Target } from '../context.js';

/** What the public objects stand for, kept out of their users' sight. An app's selector is empty. */
export const targets = new WeakMap<object, Target>();
export const desktops = new WeakMap<object, DesktopContext>();

/** Whether this is a paneproof `Locator`, `Window` or `App`. */
export function isTarget(value: unknown): boolean {
  return targets.has(value as object);
}

export function targetOf(value: unknown, name: string): Target {
  const target = targets.get(value as object);
  if (!target) throw invalid(`${name} must be a paneproof locator`);
  return target;
}
