/** Finds out, before text is sent, whether it will go into a password field. */
import { flatten, hasState, isField, type Key, type LiveElement, typedTexts, within } from '@paneproof/model';
import type { Call } from '../calls/call.js';
import type { AppContext } from '../context.js';

interface Field {
  app: AppContext;
  element: LiveElement;
}

/** Real keys also go to an app that is busy, which cannot say where its focus is. */
const FOCUS_PATIENCE = 500;
const LEAVES_FIELD = /[\t\r\n]/;

/** The keys that have gone into one password field in a row: together they are its password. */
const runs = new WeakMap<AppContext, { key: string; text: string }>();

/** For text that replaces a field's value. */
export function noteValue({ app, element }: Field, text: string): void {
  runs.delete(app);
  if (app.passwords.includes(element)) addToPassword({ app, element }, text);
  else typedTexts.addPlain(text);
}

/** For text that is typed into this element, or wherever the focus is. */
export async function noteText(call: Call, text: string, target?: Field): Promise<void> {
  const [first = '', ...later] = text.split(LEAVES_FIELD);
  const view =
    target && isField(target.element.role) && later.length === 0
      ? { focused: target, passwords: [] }
      : await lookAtFields(call, target?.app);
  if (!view) return;
  const { focused, passwords } = view;
  const isPassword = focused?.app.passwords.includes(focused.element);
  if (focused && isPassword) addToPassword(focused, first);
  // Where a tab or Enter leads is not known, so each password field may get each later part.
  for (const field of passwords) for (const part of later) if (part) noteValue(field, part);
  if (!isPassword && (passwords.length === 0 || later.join('') === '')) typedTexts.addPlain(text);
}

/** For a key or chord that is pressed. */
export async function noteKeys(call: Call, keys: readonly Key[], target?: Field): Promise<void> {
  const names = keys.map((key) => ('name' in key ? key.name.replace(/Right$/, '') : key.character));
  const chord = names.join('+');
  const last = keys.at(-1);
  if (chord === 'Control+v' || chord === 'Shift+Insert') {
    const pasted = await call.desktop.driver.clipboard.read(call.signal).catch(() => '');
    await noteText(call, pasted.split(LEAVES_FIELD).join(''), target);
  } else if (chord === 'Backspace' || chord === 'Delete') await noteText(call, '', target);
  else if (last && 'character' in last && names.slice(0, -1).every((name) => name === 'Shift'))
    await noteText(call, names.length > 1 ? last.character.toUpperCase() : last.character, target);
}

function addToPassword({ app, element }: Field, text: string): void {
  const { key } = element;
  const run = runs.get(app);
  const whole = (run?.key === key ? run.text : '') + text;
  runs.set(app, { key, text: whole });
  typedTexts.addPassword({ text });
  typedTexts.addPassword({ text: whole, unfinished: [...text].length <= 1 });
  app.passwords.countTyping(element);
}

/** Nothing if the app that has the keyboard does not say in time, or has no tree. */
async function lookAtFields(
  call: Call,
  known: AppContext | undefined,
): Promise<{ focused: Field | undefined; passwords: Field[] } | undefined> {
  const look = async () => {
    const app = known ?? (await call.desktop.activeApp(call.signal));
    const root = await app?.driver.read({ facets: [], hidden: false, wanted: [{ roles: ['textbox'] }] }, call.signal);
    if (!app || !root || root.children.some(({ opaque, window }) => opaque && window?.active)) return undefined;
    const passwords = flatten(root)
      .filter((element) => app.passwords.includes(element))
      .map((element) => ({ app, element }));
    return { focused: passwords.find(({ element }) => hasState(element, 'focused')), passwords };
  };
  return within(Math.min(FOCUS_PATIENCE, call.remaining / 2), look()).catch(() => undefined);
}
