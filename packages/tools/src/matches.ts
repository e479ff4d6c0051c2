/** Elements as `find` and `wait` list them: each with a ref and a selector, and without what is inside. */
import { type Call, lookUp, refresh, type Target } from '@paneproof/engine';
import { type Element, factsOf, type LiveElement, printable, toPlainElement } from '@paneproof/model';
import type { RunningApp } from './apps.js';
import type { Refs } from './refs.js';

export type Match = Omit<Element, 'children'> & { ref: string; selector: string };

export interface Matches {
  /** The first few. */
  matches: Match[];
  count: number;
  /** A large container that the selector looks into, and which may hold more. */
  unread: LiveElement | undefined;
}

/** One try at reading them. */
export async function readMatches(
  call: Call,
  { running, target, refs, limit }: { running: RunningApp; target: Target; refs: Refs; limit: number },
): Promise<Matches> {
  const { matches, index, unread } = await lookUp(call, target, { whole: {} });
  const { passwords } = target.app;
  passwords.conceal(index.root);
  const sheet = refs.begin();
  const name = sheet.namer(running, index);
  const listed = await Promise.all(
    matches.slice(0, limit).map(async (element) => {
      const names = name(element);
      // The rows of a large container come with only what the selector needs.
      const isBare = index.ancestors(element).some(({ rowCount }) => rowCount !== undefined);
      const whole = isBare ? passwords.conceal(await refresh(call, { app: target.app, element })) : element;
      const { children: _, ...fields } = toPlainElement({ ...whole, children: [] });
      return { ...names, ...fields };
    }),
  );
  if (listed.length > 0) sheet.keep();
  return { matches: listed, count: matches.length, unread };
}

/** The ref comes first, for `cut`. */
export function printMatch(match: Match): string {
  const facts = factsOf({ ...match, truncated: undefined, children: [] }, match.selector).join(', ');
  return printable(`${match.ref}  ${match.selector}${facts && `  # ${facts}`}`);
}
