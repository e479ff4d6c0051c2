/** All that can be done next in an app, as a closed list. */
import { hasState, isMenuItem, type LiveElement, labelsOf, quoted, type Role, type TreeIndex } from '@paneproof/model';
import { captionOf, hintOf, isInteractive } from '../desktop/kinds.js';

/** The choices that are no action on the app. */
export const ENDINGS = {
  done: 'The goal has been reached: the screen shows that, and nothing is left to do',
  wait: 'Wait, since the program is still working',
  escalate: 'Ask for help: it is unclear what to do, or the goal needs a text that was not supplied',
  abort: 'Give up: the goal cannot be reached in this program',
} as const;

export interface Choice {
  description: string;
  /** As `act` names it. */
  action: 'click' | 'fill' | 'check' | 'uncheck' | 'select' | 'select_option' | 'expand' | 'select_menu' | 'press';
  element?: LiveElement;
  /** The name of the caller's text. */
  text?: string;
  /** An option's name, or a key. */
  value?: string;
  /** The names that lead through the menus. */
  path?: string[];
  /** What the button or menu item says that it would set off. */
  command?: string;
}

const LONGEST_NAME = 60;
const SCOPES = new Set<Role>(['group', 'tabpanel', 'row', 'list', 'tree', 'table', 'form', 'region', 'dialog']);
const FILLED = new Set<Role>(['textbox', 'searchbox', 'spinbutton', 'slider']);

const quote = (text: string): string => quoted(text, LONGEST_NAME);

/** The tree must hold hidden elements too. What shows comes first, then what is inside closed menus. */
export function listChoices(
  windows: LiveElement[],
  index: TreeIndex<LiveElement>,
  { texts, allowFocus }: { texts: string[]; allowFocus: boolean },
): Choice[] {
  const usable = usableWindows(windows)
    .flatMap((window) => index.descendants(window))
    .filter((element) => isInteractive(element) && !hasState(element, 'disabled'));
  const shown = usable.filter((element) => !hasState(element, 'hidden'));
  const inMenus = usable.flatMap((element) => (hasState(element, 'hidden') ? menuChoices(element, index) : []));
  const keys = allowFocus ? keyChoices(usableWindows(windows), index) : [];
  return numberTwins([...keys, ...shown.flatMap((each) => choicesOn(each, index, texts)), ...inMenus]);
}

/** They go to what has the focus, or else to its window. */
function keyChoices(windows: LiveElement[], index: TreeIndex<LiveElement>): Choice[] {
  const window = windows.find((each) => each.window?.active) ?? windows.at(-1);
  if (!window) return [];
  const inside = index.descendants(window).filter((each) => !hasState(each, 'hidden'));
  const element = inside.findLast((each) => hasState(each, 'focused')) ?? window;
  const pressed = element.role === 'button' || isMenuItem(element) ? element : inside.find((each) => each.isDefault);
  const press = (value: string): Choice => {
    return { action: 'press', element, value, description: `press ${value} in ${nameOf(element, index)}` };
  };
  return [{ ...press('Enter'), command: pressed?.name }, press('Escape')];
}

/** An open menu or list takes all input, and so does a modal dialog. */
function usableWindows(windows: LiveElement[]): LiveElement[] {
  const shown = windows.filter((each) => each.window && !hasState(each, 'hidden'));
  const holdsItems = ({ children }: LiveElement) => children.some(({ role }) => role === 'menu' || role === 'list');
  const popups = shown.filter((each) => each.window?.kind === 'popup' && holdsItems(each));
  const modal = shown.filter((each) => hasState(each, 'modal')).slice(-1);
  return [popups, modal].find((each) => each.length > 0) ?? shown;
}

function choicesOn(element: LiveElement, index: TreeIndex<LiveElement>, texts: string[]): Choice[] {
  const { role } = element;
  const subject = nameOf(element, index);
  const one = (action: Choice['action']): Choice[] => {
    const command = action === 'click' ? element.name || hintOf(element) : undefined;
    return [{ action, element, command, description: `${action} ${subject}` }];
  };
  const isWritable = FILLED.has(role) || (role === 'combobox' && hasState(element, 'editable'));
  const fills = (isWritable && !hasState(element, 'readonly') ? texts : []).map(
    (text): Choice => ({ action: 'fill', element, text, description: `fill ${subject} with the text <${text}>` }),
  );
  if (FILLED.has(role)) return fills;
  if (role === 'combobox') {
    const options = index.descendants(element).filter((each) => each.role === 'listitem' && each.name);
    const picks = options
      .filter((each) => each.name !== element.value && !hasState(each, 'disabled'))
      .map(({ name }): Choice => {
        return { action: 'select_option', element, value: name, description: `choose ${quote(name)} in ${subject}` };
      });
    return [...fills, ...(options.length > 0 ? picks : one('click'))];
  }
  if (role === 'checkbox' || role === 'switch') return one(hasState(element, 'checked') ? 'uncheck' : 'check');
  if (role === 'radio') return hasState(element, 'checked') ? [] : one('check');
  // A click on any cell picks its row.
  if (role === 'cell' && element.column && !element.actions.includes('toggle')) return [];
  // Its items are offered by their paths.
  if (role === 'menuitem' && index.descendants(element).some(isMenuItem)) return [];
  const isItem = role === 'tab' || role === 'treeitem' || role === 'listitem';
  if (!isItem || index.topLevel(element).window?.kind === 'popup') return one('click');
  return [
    ...(hasState(element, 'selected') ? [] : one('select')),
    ...(role === 'treeitem' && hasState(element, 'collapsed') ? one('expand') : []),
  ];
}

function menuChoices(element: LiveElement, index: TreeIndex<LiveElement>): Choice[] {
  if (!isMenuItem(element) || index.descendants(element).some(isMenuItem)) return [];
  const line = [element, ...index.ancestors(element)].filter(isMenuItem).reverse();
  const [top] = line;
  if (!top || hasState(top, 'hidden') || line.some((each) => !each.name || hasState(each, 'disabled'))) return [];
  const path = line.map(({ name }) => name);
  const state = hasState(element, 'checked') ? ', which is checked' : '';
  const description = `choose ${path.map(quote).join(' > ')} from the menus${state}`;
  return [{ action: 'select_menu', path, command: element.name, description }];
}

/** Any other text that stands beside a field may be a message. */
const isLabel = (text: string): boolean => /[:：]\s*$/.test(text);

function nameOf(element: LiveElement, index: TreeIndex<LiveElement>): string {
  const name = captionOf(element) || hintOf(element) || labelsOf(element, index).find(isLabel);
  const scope = index.ancestors(element).find((each) => SCOPES.has(each.role) && each.name);
  return [element.role, name && quote(name), scope && `in ${scope.role} ${quote(captionOf(scope))}`]
    .filter(Boolean)
    .join(' ');
}

/** A decider cannot choose between two that read the same. */
function numberTwins(choices: Choice[]): Choice[] {
  const counts = new Map<string, number>();
  return choices.map((choice) => {
    const count = (counts.get(choice.description) ?? 0) + 1;
    counts.set(choice.description, count);
    return count === 1 ? choice : { ...choice, description: `${choice.description} (number ${count})` };
  });
}
