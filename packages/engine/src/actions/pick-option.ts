/** Which of a list's items a test means. */
import { flatten, hasState, type LiveElement, looseName, quoted, textOf } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { NotYet } from '../calls/retry.js';
import type { Target } from '../context.js';
import { unknownIn } from '../gaps.js';
import { lookUp, type Resolved } from '../lookup.js';
import type { OptionChoice } from '../options.js';
import { waitOut } from './actionability.js';
import { disabledProblem } from './problems.js';

const OPTIONS_LISTED = 15;

/** An index counts from the start, which is known only if all items were read. */
export async function itemsOf(call: Call, target: Target, choices: readonly OptionChoice[]): Promise<Resolved[]> {
  const { matches, index, unread } = await lookUp(call, target);
  if (unread?.partial && choices.some((choice) => partsOf(choice).index !== undefined)) throw unknownIn(unread);
  return matches.map((element) => ({ app: target.app, element, index }));
}

export function labelOf(item: LiveElement): string {
  return item.name || textOf(item);
}

export function partsOf(choice: OptionChoice): Exclude<OptionChoice, string> {
  return typeof choice === 'string' ? { label: choice } : choice;
}

export function describeChoice(choice: OptionChoice): string {
  const { label, value, index } = partsOf(choice);
  return index === undefined ? JSON.stringify(label ?? value) : `the option at index ${index}`;
}

export function pick(items: Resolved[], choice: OptionChoice): Resolved {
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
