/**
 * A WPF app that Accessibility Insights recorded on real Windows, with Axe.Windows' verdicts: Microsoft's test data from
 * microsoft/accessibility-insights-windows. It is not part of this repository.
 */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { readSavedTree } from '@paneproof/api';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { audit } from './audit.js';

const VARIABLE = 'PANEPROOF_UIA_RECORDINGS';
const folder = process.env[VARIABLE] ?? '';
if (!folder)
  process.stderr.write(`SKIPPED: the audit of a tree recorded on Windows. Name its folder in ${VARIABLE}.\n`);

const FAILED = 3;
const BOUNDING_RECTANGLE = 30001;
const CONTROL_TYPE = 30003;
const EDIT = 50004;

/** The words that tell each of its reasons, and our rule for that reason. */
const REASONS: [RegExp, string][] = [
  [/Name .* null/, 'name-missing'],
  [/Name .*(control type|LocalizedControlType)\.$/, 'name-repeats-role'],
  [/both the Invoke and Toggle/, 'action-conflict'],
  [/^Focusable sibling/, 'name-duplicate'],
  [/"custom/, 'role-unknown'],
];

interface Recorded {
  Properties: Record<number, { Value: unknown }>;
  ScanResults?: { Items: { Status: number; Description: string }[] };
  Children?: Recorded[];
}

/** Each as our rule and the element's rectangle. */
function failuresIn({ Properties, ScanResults, Children }: Recorded): string[] {
  const own = (ScanResults?.Items ?? [])
    .filter(({ Status }) => Status === FAILED)
    .map(({ Description }) => {
      const rule = REASONS.findLast(([words]) => words.test(Description))?.[1];
      const isField = rule === 'name-missing' && Properties[CONTROL_TYPE]?.Value === EDIT;
      return `${isField ? 'field-label' : rule} ${Properties[BOUNDING_RECTANGLE]?.Value}`;
    });
  return [...own, ...(Children ?? []).flatMap(failuresIn)];
}

test.skipIf(!folder)('all that Axe.Windows failed is reported for the same reason, and one fault more', async () => {
  const file = path.join(folder, 'WildlifeManagerTest.a11ytest');
  const snapshot = strFromU8(unzipSync(readFileSync(file))['el.snapshot'] ?? new Uint8Array());
  const theirs = failuresIn(JSON.parse(snapshot.replace(/^\ufeff/, '')));

  const { violations, review } = await audit(await readSavedTree(file));

  const keyOf = ({ rule, bounds }: (typeof violations)[number]) => `${rule} ${Object.values(bounds ?? {})}`;
  expect(theirs).toHaveLength(12);
  expect(violations.map(keyOf)).toEqual(expect.arrayContaining(theirs));
  expect([...violations, ...review].filter((finding) => !theirs.includes(keyOf(finding)))).toMatchObject([
    { rule: 'label-in-name', message: 'It shows "Close", but is named "Ok".' },
  ]);
});
