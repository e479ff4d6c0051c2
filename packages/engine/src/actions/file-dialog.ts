import {
  describeElement,
  flatten,
  hasState,
  ignoreCode,
  kindsOf,
  type LiveElement,
  PaneproofError,
  type Point,
  parseChord,
  type Role,
  TreeIndex,
  unsupported,
} from '@paneproof/model';
import type { Call } from '../calls/call.js';
import { keepTrying, NotYet, retry } from '../calls/retry.js';
import type { AppContext } from '../context.js';
import { assertHasTree, type Resolved } from '../lookup.js';
import { TIMEOUTS } from '../timeouts.js';
import { type Find, waitOut } from './actionability.js';
import { realClick } from './click.js';
import { notOffered, realInputRefusal, sendCommand } from './delivery.js';
import { fill } from './fill.js';
import { sendKeys } from './keys.js';
import { disabledProblem } from './problems.js';

const FILE_VIEWS = new Set<Role>(['table', 'list', 'tree', 'treegrid']);
const NAME_FIELDS = new Set<Role>(['textbox', 'combobox']);
const MOST_PRESSES = 3;

/** Completes an open or save dialog: puts the path in its name field and accepts it. */
export async function chooseFile(call: Call, app: AppContext, file: string): Promise<void> {
  call.waitingFor = 'an open or save dialog';
  const dialog = await retry(call, () => findDialog(call, app));
  const refusal = await realInputRefusal(call, dialog.element.window);
  const { showPath, acceptAt } = dialog.element.input ?? {};
  if (showPath && acceptAt) {
    if (refusal) throw notOffered(call, dialog, 'enter a path', refusal);
    return typeBlindly(call, dialog, file, { showPath, acceptAt });
  }
  const findField: Find = async () => {
    const found = await findDialog(call, app);
    const element = nameFieldOf(found.element);
    if (!element) throw new NotYet(`${describeElement(found.element)} shows no field for a file name`);
    return { ...found, element };
  };

  // Some open dialogs show the field only when asked.
  if (showPath && !nameFieldOf(dialog.element)) {
    if (refusal) throw notOffered(call, dialog, 'enter a path', refusal);
    await sendKeys(call, async () => dialog, parseChord(showPath));
  }
  call.waitingFor = `${describeElement(dialog.element)} to take ${JSON.stringify(file)}`;
  await fill(call, findField, file);
  // A dialog may check the name before it enables its button, and ignores Enter until then.
  await retry(call, async () => {
    const button = flatten((await findDialog(call, app)).element).find(({ isDefault }) => isDefault);
    if (button) waitOut(disabledProblem(button));
  });
  const known = new Set((await app.driver.windows(call.signal)).map(({ id }) => id));
  const submitted =
    call.input !== 'physical' && (await retry(call, () => sendCommand(call, dialog, { type: 'submit' })));
  if (!submitted && refusal) throw notOffered(call, dialog, 'accept it', refusal);
  if (!submitted) await sendKeys(call, findField, parseChord('Enter'));
  await waitForAnswer(call, dialog, known, file);
}

/** For a dialog without a tree, as Chromium and Electron show. */
async function typeBlindly(
  call: Call,
  dialog: Resolved,
  file: string,
  { showPath, acceptAt }: { showPath: string; acceptAt: Point },
): Promise<void> {
  if (/[\t\r\n]/.test(file))
    throw unsupported(`a tab or line break cannot be typed into ${describeElement(dialog.element)}`);
  const known = new Set((await dialog.app.driver.windows(call.signal)).map(({ id }) => id));
  const find: Find = () => findDialog(call, dialog.app);
  // Delete drops what the dialog may have added to complete the name.
  for (const keys of [parseChord(showPath), parseChord('Control+A'), file, parseChord('Delete')])
    await sendKeys(call, find, keys);
  // Enter would press Cancel, which Chromium makes the default. The button is disabled until the name has been checked.
  for (let presses = 0; presses < MOST_PRESSES; presses++) {
    await keepTrying(call, async () => realClick(call, await find(), { position: acceptAt }), TIMEOUTS.fileDialog);
    if (await answers(call, dialog, known, TIMEOUTS.fileDialog)) return;
  }
  await waitForAnswer(call, dialog, known, file);
}

/** The newest window, if it is a dialog that lists files. */
async function findDialog(call: Call, app: AppContext): Promise<Resolved> {
  const root = await app.driver.read({ facets: [], hidden: false, dialogsOnly: true }, call.signal);
  assertHasTree(app, root);
  const element = root.children.findLast(
    ({ window }) => window && window.kind !== 'popup' && !window.host && window.state !== 'minimized',
  );
  if (!element || !kindsOf('dialog').includes(element.role)) throw new NotYet('no dialog is open');
  if (!element.input?.acceptAt && !flatten(element).some(({ role }) => FILE_VIEWS.has(role)))
    throw new NotYet(`${describeElement(element)} lists no files`);
  return { app, element, index: new TreeIndex(root) };
}

/** File dialogs open with the focus in that field, whatever their language calls it. Windows' is a combo box. */
function nameFieldOf(dialog: LiveElement): LiveElement | undefined {
  const fields = flatten(dialog).filter((element) => NAME_FIELDS.has(element.role) && hasState(element, 'editable'));
  return (
    fields.find((field) => hasState(field, 'focused')) ??
    (fields.length === 1 ? fields[0] : fields.find(({ name }) => name))
  );
}

/** The dialog closes, or asks something in a window of its own, such as whether to replace the file. */
async function answers(call: Call, { app, element }: Resolved, known: Set<number>, timeout: number): Promise<boolean> {
  const attempt = async (): Promise<void> => {
    const windows = await app.driver.windows(call.signal);
    const asks = windows.some(({ id, kind }) => kind !== 'popup' && !known.has(id));
    if (!asks && windows.some(({ id }) => id === element.window?.id)) throw new NotYet('the dialog is still open');
  };
  const result = await keepTrying(call, attempt, timeout).catch(ignoreCode('APP_EXITED'));
  return !(result instanceof NotYet);
}

async function waitForAnswer(call: Call, dialog: Resolved, known: Set<number>, file: string): Promise<void> {
  if (await answers(call, dialog, known, Number.POSITIVE_INFINITY)) return;
  throw new PaneproofError(
    'NO_EFFECT',
    `${describeElement(dialog.element)} did not accept ${JSON.stringify(file)}, and is still open`,
  );
}
