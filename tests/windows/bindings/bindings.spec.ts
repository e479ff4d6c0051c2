import { expect, test } from '@playwright/test';
import { setUpWine } from '../../../scripts/wine/index.js';
import { check, committedTable, type Toolchain } from './check.ts';

let toolchain: Toolchain;

test.beforeAll(async () => {
  const setup = await setUpWine();
  if (!setup.available) throw new Error(setup.reason);
  toolchain = setup.wine;
});

test("the binding table agrees with mingw-w64 12's headers", () => {
  const { facts, mistakes } = check(committedTable(), toolchain);
  console.log(`${facts} facts were compared`);
  expect(mistakes).toEqual([]);
  expect(facts).toBeGreaterThan(700);
});

test('a planted mistake of each kind fails the check, and nothing else does', () => {
  const table = committedTable();
  const { IUIAutomationInvokePattern, IUIAutomationRangeValuePattern, IUIAutomationTogglePattern } = table.interfaces;
  Object.assign(IUIAutomationInvokePattern?.methods ?? {}, { Invoke: [4] });
  Object.assign(IUIAutomationRangeValuePattern?.methods ?? {}, { SetValue: [3, 'int'] });
  Object.assign(IUIAutomationTogglePattern ?? {}, { iid: '94cf8058-9b8d-4ab9-8bfd-4cd0a33c8c71' });
  table.functions.SetCursorPos = ['BOOL', 'int'];
  table.scalars.SHORT = 'int32_t';
  table.constants.UIA_NamePropertyId = 30006;
  Object.assign(table.structs.INPUT ?? {}, { size: 28 });
  Object.assign(table.structs32.LVITEMW?.fields ?? {}, { pszText: [24, 'u32'] });

  expect(check(table, toolchain).mistakes).toEqual([
    'slot of IUIAutomationInvokePattern::Invoke',
    'signature of IUIAutomationRangeValuePattern::SetValue',
    'signature of SetCursorPos',
    'size of SHORT',
    'value of UIA_NamePropertyId',
    'size of INPUT',
    'place of LVITEMW.pszText in 32 bits',
    'IID_IUIAutomationTogglePattern',
  ]);
});
