import {
  describeElement,
  flatten,
  hasState,
  ignoreCode,
  invalid,
  isSelected,
  type LiveElement,
  normalizeText,
  PaneproofError,
  type Part,
  quoted,
  type Role,
  unsupported,
  wrongKind,
} from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet, retry } from '../calls/retry.js';
import type { Target } from '../context.js';
import type { Resolved } from '../lookup.js';
import type { OptionChoice } from '../options.js';
import { actionable, type Find } from './actionability.js';
import { click, realClick } from './click.js';
import { sendCommand } from './delivery.js';

import { chooseInPlace, isEditedInPlace } from './edit-in-place.js';
import { farOption } from './far-option.js';
import { describeChoice, itemsOf, labelOf, partsOf, pick } from './pick-option.js';

import { ignoreQuit, set } from './setter.js';
import { openComboBox, select } from './states.js';

const ITEM_ROLES: Partial<Record<Role, Role>> = {
  combobox: 'listitem',
  list: 'listitem',
  tree: 'treeitem',
  tablist: 'tab',
};

/** Chooses in a combo box, a list or a cell's drop-down list, and returns the names of what was chosen. */
export async function selectOption(
  call: Call,
  target: Target,
  choices: readonly OptionChoice[],
  force?: boolean,
): Promise<string[]> {
  const find = actionable(call, target, { force });
  const { element } = await retry(call, find);
  if (isEditedInPlace(element)) return [await chooseInPlace(call, find, onlyOne(element, choices))];
  const role = ITEM_ROLES[element.role];
  if (!role) throw wrongKind(element, 'a combo box or list');
  const items: Part = {
    kind: 'role',
    role,
    filters: [{ state: 'hidden', is: element.role === 'combobox' ? 'any' : false }],
  };
  const inside = { ...target, selector: [...target.selector, items] };

  if (element.role === 'combobox') return [await chooseInComboBox(call, find, inside, onlyOne(element, choices))];
  const [first] = choices.map(partsOf);
  if (element.partial && first && first.index === undefined) await retry(call, () => farOption(call, target, first));
  return chooseInList(call, inside, choices);
}

function onlyOne(element: LiveElement, [choice, ...more]: readonly OptionChoice[]): OptionChoice {
  if (choice !== undefined && more.length === 0) return choice;
  throw invalid(`${describeElement(element)} takes one option, not ${choice === undefined ? 0 : more.length + 1}`);
}

/** Makes these the list's whole selection. */
async function chooseInList(call: Call, inside: Target, choices: readonly OptionChoice[]): Promise<string[]> {
  const survey = async () => {
    const items = await itemsOf(call, inside, choices);
    const wanted = choices.map((choice) => pick(items, choice));
    const selected = items.filter(({ element }) => isSelected(element));
    return {
      wanted,
      selected,
      exact: selected.every((item) => wanted.includes(item)) && wanted.every((item) => selected.includes(item)),
    };
  };
  const namesOf = (items: Resolved[]): string[] => items.map(({ element }) => labelOf(element));

  const { wanted, exact } = await retry(call, survey);
  for (const [at, choice] of exact ? [] : choices.entries()) {
    const findItem: Find = async () => pick(await itemsOf(call, inside, choices), choice);
    // Selecting the first anew is what drops the others.
    if (at === 0 && wanted[0] && isSelected(wanted[0].element)) await click(call, findItem);
    await select(call, findItem, { add: at > 0 });
  }
  // The items may have gone, as where the choice closes a dialog.
  const after = await keepTrying(call, survey, 0).catch(ignoreQuit(inside.app));
  if (!after || after instanceof NotYet || after.exact) return namesOf(wanted);
  const message = `chose ${JSON.stringify(namesOf(wanted))}, but the selection is ${JSON.stringify(namesOf(after.selected))}`;
  throw new PaneproofError('NO_EFFECT', message);
}

async function chooseInComboBox(call: Call, find: Find, inside: Target, choice: OptionChoice): Promise<string> {
  const { label, value, index } = partsOf(choice);
  let name = index === undefined ? (label ?? value) : undefined;
  let shown = '';
  /** Set where the text that the box shows cannot prove that this option has been chosen. */
  let looksAlike = false;
  const pickFrom = (items: Resolved[]): Resolved => {
    const item = pick(items, choice);
    name = labelOf(item.element);
    looksAlike = index !== undefined && items.filter(({ element }) => labelOf(element) === name).length > 1;
    return item;
  };
  // Once the list is open, its items stand in a window of their own on most toolkits.
  const findOpenItem: Find = async () => {
    const all = await itemsOf(call, { ...inside, selector: [{ kind: 'role', role: 'listitem', filters: [] }] }, []);
    const inPopup = all.filter(({ element, index }) => index.topLevel(element).window?.kind === 'popup');
    const popup = inPopup[0]?.index.topLevel(inPopup[0].element);
    if (popup?.window && flatten(popup).some(({ partial }) => partial)) {
      const selector: Part[] = [
        { kind: 'window', which: popup.window.id },
        { kind: 'role', role: 'list', filters: [] },
      ];
      const far = await farOption(call, { ...inside, selector }, partsOf(choice));
      name = far ? labelOf(far.element) : name;
      if (far) return far;
    }
    const items = inPopup.length > 0 ? inPopup : await itemsOf(call, inside, [choice]);
    return pickFrom(items.filter(({ element }) => !hasState(element, 'hidden')));
  };
  /** A list that can be read while closed is not opened for an option that it lacks. */
  const closedItem = async (): Promise<Resolved | undefined> => {
    const items = await itemsOf(call, inside, [choice]);
    return items.length > 0 && !items.some(({ element, index }) => index.ancestors(element).some((up) => up.truncated))
      ? pickFrom(items)
      : undefined;
  };

  const isShown = ({ element }: Resolved): boolean =>
    !looksAlike && normalizeText(labelOf(element)) === normalizeText(shown);

  await set(call, find, {
    job: `choose ${describeChoice(choice)}`,
    prefer: 'semantic',
    holds: ({ value = '' }) => {
      shown = value;
      // Two options may differ only in letter case, so the name must be the item's own, or exactly the one given.
      return name !== undefined && !looksAlike && normalizeText(value) === normalizeText(name);
    },
    isCheckedElsewhere: () => looksAlike,
    describe: ({ value = '' }) => `shows ${quoted(value)}`,
    semantic: async (combo) => {
      if (combo.element.input?.neededTo === 'select') return false;
      const item = await closedItem();
      if (item) return isShown(item) || sendCommand(call, item, { type: 'select' });
      if (!hasState(combo.element, 'expanded') && !(await sendCommand(call, combo, { type: 'expand' }))) return false;
      const sent = await retry(call, async () =>
        sendCommand(call, await findOpenItem(), { type: 'select' }, { type: 'invoke' }),
      );
      // The choice has been sent, so a box that has been rebuilt must not make the try start again.
      await closeList(call, combo).catch(ignoreCode('STALE_REF'));
      return sent;
    },
    physical: async (combo) => {
      const item = await closedItem();
      if (item && isShown(item)) return true;
      if (!hasState(combo.element, 'expanded') && !(await openComboBox(call, combo))) return false;
      return retry(call, async () => realClick(call, await findOpenItem()));
    },
  });
  const confirm = async (): Promise<void> => {
    // Where an item has to be clicked, as in Qt, it stays marked whatever the app then chooses.
    const item = call.delivery === 'semantic' ? await closedItem() : undefined;
    if (item && isSelected(item.element)) return;
    const doubt = `chose ${describeChoice(choice)}, which reads like another, and cannot confirm it`;
    const advice = 'The box does not mark it as selected. Use expand(), click the item, and assert the effect.';
    throw item ? new NotYet(doubt, { explain: () => [advice] }) : unsupported(`${doubt}. ${advice}`);
  };
  if (!looksAlike) return shown;
  await retry(call, confirm);
  return name ?? '';
}

async function closeList(call: Call, combo: Resolved): Promise<void> {
  const now = await combo.app.driver.reread(combo.element.key, { facets: [], deep: false }, call.signal);
  if (now && hasState(now, 'expanded')) await sendCommand(call, combo, { type: 'collapse' });
}
