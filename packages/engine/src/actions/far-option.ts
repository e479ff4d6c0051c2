import type { Part } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import type { Target } from '../context.js';
import { unknownIn } from '../gaps.js';
import { lookUp, type Resolved } from '../lookup.js';

/** Scrolls a list that makes its items on demand to the option. Nothing if it has no such option. */
export async function farOption(
  call: Call,
  list: Target,
  { label, value, index }: { label?: string; value?: string; index?: number },
): Promise<Resolved | undefined> {
  const text = label ?? value;
  const name = index === undefined && text !== undefined ? ({ kind: 'loose', text } as const) : undefined;
  const parts: Part[] = [{ kind: 'role', role: 'listitem', name, filters: [] }];
  if (index !== undefined) parts.push({ kind: 'nth', index });
  const target = { ...list, selector: [...list.selector, ...parts] };
  const { matches, index: tree, unread } = await lookUp(call, target, { proof: 'presence' });
  const element = matches.find((each) => each.name === text) ?? matches[0];
  if (!element && unread) throw unknownIn(unread);
  return element && { app: list.app, element, index: tree };
}
