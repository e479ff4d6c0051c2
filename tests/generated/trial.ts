/** Sets what paneproof says and does against what a generated window reports of itself. */
import type { App, Locator } from 'paneproof';
import { expect, PACE } from '../conformance/suite.ts';
import { COLOURS, type Control } from './controls.ts';

const ROLES = {
  label: ['text'],
  entry: ['textbox'],
  spin: ['spinbutton', 'slider'],
  combo: ['combobox'],
  page: ['tab'],
  table: ['table', 'list'],
};
/** What is true gets time to pass. What is false must not pass even once. */
const [TO_PASS, TO_FAIL, TO_REFUSE] = [{ timeout: 15_000 * PACE }, { timeout: 30 }, { timeout: 600 * PACE }];
const ROUNDING = 1e-9;
const INPUTS = ['auto', 'auto', 'physical', 'semantic'];
const REFUSALS = ['NOT_SUPPORTED', 'LIMIT_EXCEEDED'];

const errorOf = (call: Promise<unknown>) =>
  call.then(
    () => undefined,
    (error) => error,
  );

/** A generated window that is open, and the way to the state that one of its controls is really in. */
export interface Subject {
  app: App;
  truthOf(control: Control): Promise<Record<string, unknown>>;
}

export class Trial {
  readonly wrong: string[] = [];
  readonly refused: string[] = [];
  calls = 0;
  readonly #app: App;
  readonly #truthOf: Subject['truthOf'];

  constructor({ app, truthOf }: Subject) {
    this.#app = app;
    this.#truthOf = truthOf;
  }

  locate({ kind, name }: Control): Locator {
    const app = this.#app;
    return (ROLES[kind] ?? [kind]).map((role) => app.locator(`${role}:${name}`)).reduce((all, each) => all.or(each));
  }

  /** Tries every matcher that applies, plain and negated. */
  async assertAll(control: Control): Promise<void> {
    const { kind, name } = control;
    const { visible, enabled, value, editable, focused, rows, last } = await this.#truthOf(control);
    const subject = this.locate(control);
    await this.#claim(subject, 'toBeVisible', [], visible);
    await this.#claim(subject, 'toHaveCount', [0], !visible);
    if (kind === 'table') {
      const beyond = `${name}r${Number(last.split('r').at(-1)) + 1}`;
      await this.#claim(this.#app.getByText(last, { exact: true }), 'toBeHidden', [], !visible);
      await this.#claim(this.#app.window(), 'toContainText', [beyond], false);
    }
    if (!visible) return;
    await this.#claim(subject, 'toBeEnabled', [], enabled);
    if (kind === 'label' || kind === 'button') await this.#claim(subject, 'toHaveText', [name], true);
    if (kind === 'checkbox') await this.#claim(subject, 'toBeChecked', [], value === 'true');
    if (kind === 'page') await this.#claim(subject, 'toBeSelected', [], value === 'true');
    if (['entry', 'spin', 'combo'].includes(kind)) await this.#claim(subject, 'toHaveValue', [value], true);
    if (kind === 'table') await this.#claim(subject.locator(`*:/^${name}r/`), 'toHaveCount', [rows], true);
    if (kind !== 'entry') return;
    await this.#claim(subject, 'toBeEmpty', [], value === '');
    await this.#claim(subject, 'toBeEditable', [], enabled && editable);
    await this.#claim(subject, 'toBeFocused', [], focused);
  }

  /** Acts on the control. What a user could do must succeed and reach the app once, and the rest must fail. */
  async act(control: Control, pick: <T>(choices: T[]) => T): Promise<void> {
    const before = await this.#truthOf(control);
    const action = this.#actionFor(control, before, pick);
    if (!action) return;
    const { title, run, wanted = before.value, hits, isValid = true } = action;
    const input = pick(INPUTS);
    // Whoever asks for an accessibility action gets one, also on a covered button.
    const isCovered = control.flags.includes('covered') && input !== 'semantic';
    const isUsable = before.visible && before.enabled && before.editable !== false && !isCovered;
    const error = await errorOf(run({ input, ...(isUsable && isValid ? TO_PASS : TO_REFUSE) }));
    if (control.kind === 'entry' && before.visible)
      await this.#claim(this.locate(control), 'toBeFocused', [], (await this.#truthOf(control)).focused);
    // Leaving a field makes the app take its text.
    if (control.kind === 'spin' || control.kind === 'entry') await this.#app.locator('button:Done').click();
    const after = await this.#truthOf(control);
    const what = `${title} on ${control.name} with ${input} input`;
    const newHits = after.hits - before.hits;
    const isRefused = this.#count(what, error);
    if (newHits > (isUsable ? (hits ?? 0) : 0)) this.wrong.push(`${what} reached the app ${newHits} times`);
    if (!isUsable && after.value !== before.value) this.wrong.push(`${what} changed a control that a user cannot`);
    if (error && !isRefused && isUsable && isValid) this.wrong.push(`${what} failed: ${error.message}`);
    // A slider that goes in tenths ends at 6.999999999999992 for a user too.
    const holds = control.kind === 'spin' ? Math.abs(after.value - wanted) < ROUNDING : after.value === wanted;
    if (!error && ((!isValid && input !== 'semantic') || !holds || newHits < (hits ?? 0)))
      this.wrong.push(`${what} succeeded, and the app holds ${JSON.stringify(after)}`);
    if (!error && after.value !== before.value && after.byUser === false)
      this.wrong.push(`${what} went round the signal for a user's change`);
  }

  #actionFor(control: Control, before, pick: <T>(choices: T[]) => T) {
    const { kind, name, flags } = control;
    const subject = this.locate(control);
    const setter = (method: string, wanted: string, more = {}) => ({
      title: `${method}(${wanted})`,
      run: (options) => subject[method](method === 'setChecked' ? wanted === 'true' : wanted, options),
      wanted,
      ...more,
    });
    if (kind === 'button') return { title: 'click', run: (options) => subject.click(options), hits: 1 };
    if (kind === 'page') return { title: 'select', run: (options) => subject.select(options), wanted: 'true' };
    if (kind === 'checkbox') return setter('setChecked', String(before.value !== 'true'), { hits: 1 });
    if (kind === 'spin') return setter('fill', pick(['7', '100']));
    if (kind === 'combo') return setter('selectOption', pick(COLOURS));
    if (kind === 'table') {
      const row = `${name}r${pick([2, Math.min(40, Number(control.value) - 2)])}`;
      return { title: `click ${row}`, run: (options) => subject.locator(`*:${row}`).click(options), wanted: row };
    }
    if (kind !== 'entry') return undefined;
    const text = pick(['', '77', 'Ada', '123456']);
    const isValid = !(flags.includes('short') && text.length > 4) && !(flags.includes('digits') && /\D/.test(text));
    return setter('fill', text, { isValid });
  }

  async #claim(subject: Locator, matcher: string, args: unknown[], isTrue: boolean): Promise<void> {
    for (const isNot of [false, true]) {
      const mustPass = isTrue !== isNot;
      const matchers = isNot ? expect(subject).not : expect(subject);
      const error = await errorOf(matchers[matcher](...args, mustPass ? TO_PASS : TO_FAIL));
      const what = `${subject} ${isNot ? 'not.' : ''}${matcher}(${args})`;
      if (!this.#count(what, error) && mustPass !== !error)
        this.wrong.push(`${what} ${error ? `failed: ${error.message}` : 'passed'}`);
    }
  }

  /** Whether the call was refused by name. */
  #count(what: string, error): boolean {
    this.calls++;
    const isRefused = REFUSALS.includes(error?.code) || /Use rowCount\(\) and cell/.test(error?.message);
    if (isRefused) this.refused.push(`${what}: ${error.message.split('\n')[0]}`);
    return isRefused;
  }
}
