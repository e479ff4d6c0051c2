import {
  describeElement,
  flatten,
  hasState,
  ignoreCode,
  invalid,
  isSelected,
  type LiveElement,
  looseName,
  normalizeText,
  PaneproofError,
  type Part,
  quoted,
  type Role,
  textOf,
  unsupported,
  wrongKind,
} from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet, retry } from '../calls/retry.js';
import type { Target } from '../context.js';
import { unknownIn } from '../gaps.js';
import { lookUp, type Resolved } from '../lookup.js';
import type { OptionChoice } from '../options.js';
import { actionable, type Find, waitOut } from './actionability.js';
import { click, realClick } from './click.js';
import { sendCommand } from './delivery.js';
import { disabledProblem } from './problems.js';
import { ignoreQuit, set } from './setter.js';
import { openComboBox, select } from './states.js';

const ITEM_ROLES: Partial<Record<Role, Role>> = {
  combobox: 'listitem',
  list: 'listitem',
  tree: 'treeitem',
  tablist: 'tab',
};
const OPTIONS_LISTED = 15;

/** Chooses in a combo box or list, and returns the names of what was chosen. */
export async function selectOption(
  call: Call,
  target: Target,
  choices: readonly OptionChoice[],
  force?: boolean,
): Promise<string[]> {
  const find = actionable(call, target, { force });
  const { element } = await retry(call, find);
  const role = ITEM_ROLES[element.role];
  if (!role) throw wrongKind(element, 'a combo box or list');
  const items: Part = {
    kind: 'role',
    role,
    filters: [{ state: 'hidden', is: element.role === 'combobox' ? 'any' : false }],
  };
  const inside = { ...target, selector: [...target.selector, items] };

  if (element.role === 'combobox') {
    const [choice, ...more] = choices;
    if (choice === undefined || more.length > 0) {
      throw invalid(`${describeElement(element)} takes one option, not ${choices.length}`);
    }
    return [await chooseInComboBox(call, find, inside, choice)];
  }
  return chooseInList(call, inside, choices);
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

/** An index counts from the start, which is known only if all items were read. */
async function itemsOf(call: Call, target: Target, choices: readonly OptionChoice[]): Promise<Resolved[]> {
  const { matches, index, unread } = await lookUp(call, target);
  if (unread?.partial && choices.some((choice) => partsOf(choice).index !== undefined)) throw unknownIn(unread);
  return matches.map((element) => ({ app: target.app, element, index }));
}

function labelOf(item: LiveElement): string {
  return item.name || textOf(item);
}

function partsOf(choice: OptionChoice): Exclude<OptionChoice, string> {
  return typeof choice === 'string' ? { label: choice } : choice;
}

function describeChoice(choice: OptionChoice): string {
  const { label, value, index } = partsOf(choice);
  return index === undefined ? JSON.stringify(label ?? value) : `the option at index ${index}`;
}

function pick(items: Resolved[], choice: OptionChoice): Resolved {
  const { label, value, index } = partsOf(choice);
  const wanted = label ?? value;
  // A box that has made only some of its items says so, although they stand in another window.
  const isPartOpen = (box: LiveElement): boolean =>
    box.role === 'combobox' && box.truncated === true && hasState(box, 'expanded');
  const hasGaps = items[0] && flatten(items[0].index.root).some(isPartOpen);
  const candidates = items.filter(({ element }, at) => index === undefined || (hasGaps ? element.row : at) === index);
  const item =
    candidates.find(({ element }) => wanted === undefined || labelOf(element) === wanted) ??
    candidates.find(({ element }) => looseName(labelOf(element)) === looseName(wanted ?? ''));
  if (!item) {
    const names = items.slice(0, OPTIONS_LISTED).map(({ element }) => quoted(labelOf(element)));
    const list = `The options: ${names.join(', ') || 'none'}${items.length > names.length ? ', …' : '.'}`;
    const unnamed = items.length > 0 && items.every(({ element }) => !labelOf(element));
    const advice = unnamed ? ['The toolkit does not name them. expand() the box, and click one by its place.'] : [];
    throw new NotYet(`no option matches ${describeChoice(choice)}`, { explain: () => [list, ...advice] });
  }
  waitOut(disabledProblem(item.element));
  return item;
}
