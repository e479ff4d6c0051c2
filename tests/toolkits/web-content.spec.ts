/** What a page must read like in every web engine. The order form is in the conformance suite. */
import {
  account,
  BRIEFLY,
  expect,
  expectAccount,
  expectLatest,
  failureOf,
  messageOf,
  test,
} from '../conformance/suite.ts';
import { chromium, gecko, webkit } from '../fixtures.ts';
import { openIn } from '../forms/pages.ts';

const REPORTS = `onchange="report('change', this.name, this.type === 'checkbox' ? this.checked : this.value)"`;

for (const form of [chromium, gecko, webkit]) {
  test.describe(form.name, () => {
    test('a control inside its label is there, and is named by the text of the label alone', { tag: '@core' }, async ({
      desktop,
    }) => {
      const app = await openIn(
        form,
        desktop,
        `<p><label>Name <input name=name value=old ${REPORTS}></label> <label>PIN <input type=password value=1234></label>
        <p><label><input type=checkbox name=gift ${REPORTS}> Gift wrap</label>`,
      );

      await expect(app.locator('document >> textbox')).toHaveCount(2);
      await expect(app.getByRole('textbox', { name: 'PIN', exact: true })).toBeVisible();
      await app.getByRole('textbox', { name: 'Name', exact: true }).fill('Ada 🌍');
      await expect(app.locator('textbox:Name')).toHaveValue('Ada 🌍');
      await app.locator('checkbox:Gift wrap').check();

      await expectAccount(app).toEqual(['change name "Ada 🌍"', 'change gift true']);
    });

    test('text beside a link or a control is read, in its order', async ({ desktop }) => {
      const app = await openIn(
        form,
        desktop,
        `<p>Total: <b>42</b> euros, see <a href="https://example.invalid/terms">terms</a> now.</p>
        <nav onclick="report('click', event.target.localName)">🌍🌍 before <button>Go</button> after</nav>`,
      );

      await expect(app.locator('paragraph')).toHaveText('Total: 42 euros, see terms now.');
      await expect(app.locator('navigation')).toContainText('🌍🌍 before Go after');
      expect(await app.getByText('42 euros').isVisible()).toBe(true);
      expect(await app.locator('link').ariaSnapshot()).toContain('/url: https://example.invalid/terms');
      await app.getByText('after').click();
      await expectAccount(app).toEqual(['click nav']);
    });

    test('what is first read of a page is its true state', async ({ desktop }) => {
      const app = await openIn(
        form,
        desktop,
        `<input type=range aria-label=Volume value=30><button aria-pressed=true>Bold</button><input type=checkbox checked>`,
      );

      expect(await app.locator('slider:Volume').inputValue()).toBe('30');
      expect(await app.locator('button[pressed]:Bold').count()).toBe(1);
      expect(await app.locator('checkbox').isChecked()).toBe(true);
    });

    for (const input of ['auto', 'physical'] as const) {
      test(`a select has its choice for its value, and the page hears of a new one (${input})`, async ({ desktop }) => {
        const app = await openIn(
          form,
          desktop,
          `<label>Colour <select name=colour ${REPORTS}><option>Red<option selected>Green<option>Blue</select></label>`,
        );
        const colour = app.locator('combobox:Colour');
        await expect(colour).toHaveValue('Green');

        await colour.selectOption('Blue', { input });

        await expect(app.locator('combobox')).toHaveValue('Blue');
        await expectAccount(app).toEqual(['change colour "Blue"']);
      });
    }

    for (const [type, old, wanted] of [
      ['date', '2020-01-15', '2031-11-27'],
      ['time', '00:00', '17:45'],
      ['datetime-local', '2020-01-15T12:05', '2031-02-03T00:30'],
    ]) {
      test(`a ${type} field is one element, with the value that the page has`, async ({ desktop }) => {
        const app = await openIn(
          form,
          desktop,
          `<label>When <input type=${type} name=when value=${old} ${REPORTS.replace('change', 'input')}></label>
          <input type=${type} aria-label=Unset>`,
        );
        const field = app.getByLabel('When');
        await expect(field).toHaveValue(old);
        await expect(app.locator('textbox:Unset')).toHaveValue('');
        await expect(app.locator('spinbutton')).toHaveCount(0);

        expect(await failureOf(field.fill('27.11.2031'))).toMatchObject({ code: 'INVALID_ARGUMENT' });
        expect(account(app)).toEqual([]);
        await field.fill(wanted);
        await expectLatest(app, 'when').toBe(`change when "${wanted}"`);
        await field.clear();
        await expectLatest(app, 'when').toBe('change when ""');
      });
    }

    test('a button under a backdrop is not clicked', async ({ desktop }) => {
      const app = await openIn(
        form,
        desktop,
        `<p>Order</p><div style="position: relative"><button onclick="report('click', 'Pay')">Pay</button>
        <div style="position: absolute; inset: 0; background: #0003"></div></div>`,
      );
      await app.locator('button:Pay').waitFor();

      expect((await failureOf(app.locator('button:Pay').click({ timeout: 2000 }))).message).toContain('covered');
      expect(account(app)).toEqual([]);
    });

    test('a drag to what does not take it fails', async ({ desktop }) => {
      const app = await openIn(
        form,
        desktop,
        `<p draggable=true ondragstart="event.dataTransfer.setData('text/x-card', '1')">Card</p><p style="margin-top: 80px">Wall</p>`,
      );
      await app.getByText('Card').waitFor();

      const failure = await failureOf(app.getByText('Card').dragTo(app.getByText('Wall'), { timeout: 4000 }));

      expect(failure.code).toMatch(/^(NO_EFFECT|NOT_SUPPORTED)$/);
    });

    test('a change that a click made is there as soon as the click returns', async ({ desktop }) => {
      const app = await openIn(
        form,
        desktop,
        `<button onclick="this.after(document.createElement('input'))">Add</button>`,
      );

      for (let count = 1; count <= 5; count++) {
        await app.locator('button:Add').click();
        expect(await app.locator('textbox').count()).toBe(count);
      }
    });

    test('no assertion passes on a frozen page', async ({ desktop }) => {
      const app = await openIn(
        form,
        desktop,
        `<button onclick="setTimeout(() => { report('frozen', 'Hang'); setTimeout(() => { for (;;); }, 100) }, 500)">Hang</button>`,
      );
      await app.locator('button:Hang').click();
      await expectAccount(app).toEqual(['frozen Hang']);

      await expect(async () => {
        expect(await failureOf(app.locator('button:Hang').isEnabled(BRIEFLY))).toMatchObject({
          code: 'APP_NOT_RESPONDING',
        });
      }).toPass();
      expect(await messageOf(expect(app.locator('button:Nothing')).toBeHidden(BRIEFLY))).toContain('not responding');
    });

    test('no absence is claimed before the page has arrived', { tag: '@core' }, async ({ desktop }) => {
      const app = await openIn(form, desktop, '<button>Submit</button>');

      expect(await app.locator('button:Submit').count()).toBe(1);
    });
  });
}
