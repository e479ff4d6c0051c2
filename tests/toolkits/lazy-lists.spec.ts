/** Lists that make their items on demand and give no count. Qt Quick's are in qt-quick.spec.ts. */
import { expect, expectLatest, failureOf, test } from '../conformance/suite.ts';
import { chromium, gecko, webkit } from '../fixtures.ts';
import { python } from '../forms/form.ts';
import { openIn } from '../forms/pages.ts';
import { openPage } from '../inline-apps.ts';

const PATIENTLY = { timeout: 40_000 };

/** A hundred jobs, of which the page makes twelve anew whenever it scrolls. */
const jobs = (overflow: string) => `<div id=view style="height: 200px; overflow: ${overflow}">
  <div id=all role=list aria-label=Jobs style="height: 2000px; position: relative"></div></div>
  <script>
    all.onclick = ({ target }) => { report('click', target.textContent); };
    (view.onscroll = () => all.innerHTML = Array.from({ length: 12 }, (_, at) => at + Math.floor(view.scrollTop / 20))
      .filter((row) => row < 100)
      .map((row) => '<div role=listitem style="position: absolute; height: 20px; top: ' + row * 20 + 'px">Job ' + row + '</div>').join(''))();
  </script>`;

test.use({ desktopTrace: 'off' });

for (const form of [chromium, gecko, webkit])
  test(`a page's list is counted, and searched to its end, in ${form.name}`, async ({ desktop }) => {
    test.slow();
    const app = await openIn(form, desktop, jobs('auto'));
    const items = app.locator('list:Jobs >> listitem');

    await expect(items).toHaveCount(100, PATIENTLY);
    await expect(app.locator('list:Jobs >> listitem:Job 100')).toBeHidden(PATIENTLY);
    await app.locator('list:Jobs >> listitem:Job 45').click(PATIENTLY);

    await expectLatest(app, 'Job 45').toBe('click Job 45');
  });

test("a page's list that does not scroll has no count", async ({ desktop }) => {
  const app = await openPage(desktop, jobs('clip'));
  await expect(app.getByText('Job 3')).toBeVisible();

  expect(await failureOf(app.locator('list:Jobs >> listitem').count())).toMatchObject({ code: 'LIMIT_EXCEEDED' });
});

test("GTK 4's list of uneven rows is searched by position", async ({ desktop }) => {
  const app = await desktop.launch(python('gtk4/awkward.py')());

  await app.locator('list:Notes >> listitem').nth(20).click(PATIENTLY);

  await expectLatest(app, 'Notes').toBe('change Notes 20');
});
