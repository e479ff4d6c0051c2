import { type Accessible, Gone } from '../../atspi/accessible.js';
import { NATIVE_ROLES, type NativeRole, type Reference } from '../../atspi/protocol.js';

const MATCH_ALL = 1;
const MATCH_ANY = 2;
const IN_TREE_ORDER = 1;
const WORDS = [0, 1, 2, 3];
const WORD_BITS = 32;

/** The objects of a page that have one of these roles, in one call. */
export async function withRoles(page: Accessible, roles: NativeRole[]): Promise<Accessible[]> {
  const numbers = roles.map((role) => NATIVE_ROLES.indexOf(role));
  const set = WORDS.map((word) =>
    numbers.reduce((bits, number) => (Math.floor(number / WORD_BITS) === word ? bits | (1 << number) : bits), 0),
  );
  const rule = [[0, 0], MATCH_ALL, [], MATCH_ALL, set, MATCH_ANY, [], MATCH_ALL, false];
  const signature = '(aiia{ss}iaiiasib)uib';
  const matches = await page.ask<Reference[]>('Collection', 'GetMatches', signature, rule, IN_TREE_ORDER, 0, true);
  // The page has been replaced since the survey, so the read must start again.
  if (!matches) throw new Gone();
  return matches.flatMap((reference) => page.childAt(reference) ?? []);
}
