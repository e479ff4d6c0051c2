/** Speed may never change an answer: each shortcut is held against a walk that asks every object for itself. */
import path from 'node:path';
import { origins } from '../../dist/driver-atspi/tree/scan.js';
import { targetOf } from '../../dist/engine/objects/internals.js';
import {
  ALL_FACETS,
  flatten,
  matchSelector,
  needsOf,
  parseSelector,
  TreeIndex,
  toPlainElement,
  withGroups,
} from '../../dist/model/index.js';
import { expect, expectLatest, test } from '../conformance/suite.ts';
import { ROOT } from '../programs.ts';
import { randomFrom, SEEDS } from '../seeds.ts';

const ROUNDS = 12;
const SELECTORS_A_ROUND = 8;
const ROLES = ['button', 'button', 'checkbox', 'text', 'textbox', 'group', 'tab', 'tabpanel', '*'];
const FILTERS = ['', '', '', '[disabled]', '[checked]', '[name*="av"]', '[offscreen]'];
const NAMES = ['', ':Save', ':"save"', ':Save all', ':Open', ':größe', ':Name', ':""', ':/^O/', ':Missing'];
const SCOPES = ['', '', '', 'window >> ', 'group >> ', 'tabpanel:Save >> '];
const POSITIONS = ['', ' >> nth=0', ' >> nth=0', ' >> nth=1', ' >> nth=-1'];
/** A field has its name from its label, and tabs stand in another order than the toolkit's. */
const EASILY_MISSED = ['textbox', 'tab', 'tabpanel'];

test.use({ desktopTrace: 'off' });

/** The whole tree, with no hint and no bulk call. */
async function readPlainly(driver, signal) {
  const { children } = await driver.read({ facets: [], hidden: false, wanted: [] }, signal);
  const { peer } = origins.get(children[0]).node;
  const { hasBulkRead, toolkit } = peer;
  Object.assign(peer, { hasBulkRead: false, toolkit: { ...toolkit, readAhead: undefined, hasNoPlace: undefined } });
  try {
    return await driver.read({ facets: ALL_FACETS, hidden: false }, signal);
  } finally {
    Object.assign(peer, { hasBulkRead, toolkit });
  }
}

const keysIn = (root, selector) => matchSelector(parseSelector(selector), new TreeIndex(root)).map(({ key }) => key);

for (const toolkit of ['gtk3', 'gtk4', 'qt6']) {
  for (const seed of SEEDS) {
    const tag = toolkit === 'gtk3' ? [] : ['@toolkits'];
    test(`${toolkit}, seed ${seed}: quick reads of a changing app equal plain ones`, { tag }, async ({ desktop }) => {
      test.setTimeout(240_000);
      const args = [path.join(ROOT, 'fixtures/shuffle/main.py'), toolkit, String(seed)];
      const app = await desktop.launch({ command: '/usr/bin/python3', args });
      const { driver } = targetOf(app, 'app').app;
      const { signal } = new AbortController();
      const { pick } = randomFrom(seed);
      let hits = 0;
      let firsts = [];

      for (let round = 1; round <= ROUNDS; round++) {
        await app.locator('button:Shuffle').click();
        await expectLatest(app, 'Shuffle').toBe(`shuffled Shuffle ${round}`);

        // The quick reads come first, since the plain one shows every new widget to the toolkit's own cache.
        const quick = new Map();
        const atRandom = () => [SCOPES, ROLES, FILTERS, NAMES, POSITIONS].map(pick).join('');
        for (const selector of new Set([...Array.from({ length: SELECTORS_A_ROUND }, atRandom), ...firsts]))
          quick.set(selector, keysIn(await driver.read(needsOf(parseSelector(selector)), signal), selector));
        const [placed, whole] = [await app.tree({ include: ['bounds'] }), await app.tree()];
        const plain = await readPlainly(driver, signal);

        for (const [selector, keys] of quick)
          expect(keys, `round ${round}: ${selector}`).toEqual(keysIn(plain, selector));
        expect(placed).toEqual(withGroups(plain, ['bounds']));
        expect(whole).toEqual(toPlainElement(plain));
        firsts = flatten(plain)
          .filter(({ role, name }) => name && EASILY_MISSED.includes(role))
          .map(({ role, name }) => `${role}:${JSON.stringify(name)} >> nth=0`);
        hits += [...quick.values()].filter((keys) => keys.length > 0).length;
      }
      expect(hits).toBeGreaterThan(ROUNDS);
    });
  }
}
