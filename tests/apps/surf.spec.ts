import { expect, test } from 'paneproof/playwright';

const homeFiles = {
  'index.html': `<!doctype html><title>Shop</title><h1>Shop</h1>
    <p><a href="order.html">Order</a></p>
    <p role="status">Scripts are off</p>
    <button onclick="document.querySelector('dialog').showModal()">Empty</button>
    <button onclick="say(confirm('Leave the shop?') ? 'Left' : 'Stayed')">Leave</button>
    <dialog onclose="if (this.returnValue) say('Basket emptied')">
      <form method="dialog"><p>Empty the basket?</p><button value="yes">OK</button></form>
    </dialog>
    <script>
      const say = (text) => (document.querySelector('[role=status]').textContent = text);
      say('Scripts are on');
    </script>`,
  'order.html': `<!doctype html><meta charset="utf-8"><title>Order</title><h1>Your order</h1>
    <form action="thanks.html">
      <label>Name <input name="name"></label>
      <label>Size <select name="size"><option>Small<option>Large</select></label>
      <label><input type="checkbox" name="gift"> Gift</label>
      <button>Send</button>
    </form>`,
  'thanks.html': `<!doctype html><title>Thanks</title><p role="status"></p>
    <script>document.querySelector('p').textContent = [...new URLSearchParams(location.search).values()].join(', ')</script>`,
};

test.use({ appOptions: { command: 'surf', args: ['./index.html'], cwd: '~', homeFiles } });

test('follows a link and walks the history', async ({ app }) => {
  await app.getByRole('link', { name: 'Order' }).click();
  await expect(app.getByRole('heading')).toHaveText('Your order');
  await app.window().press('Control+h');
  await expect(app.getByRole('heading')).toHaveText('Shop');
  await app.window().press('Control+l');
  await expect(app.getByRole('heading')).toHaveText('Your order');
});

test('submits a form', async ({ app }) => {
  await app.getByRole('link', { name: 'Order' }).click();
  await app.getByLabel('Name').fill('Zoë');
  await app.getByLabel('Size').selectOption('Large');
  await app.getByLabel('Gift').check();
  await app.getByRole('button', { name: 'Send' }).click();
  await expect(app.getByRole('status')).toHaveText('Zoë, Large, on');
  await expect(app.window()).toHaveTitle(/\| Thanks$/);
});

test('turns scripts off', async ({ app }) => {
  await expect(app.getByRole('status')).toHaveText('Scripts are on');
  await app.window().press('Control+Shift+S');
  await expect(app.getByRole('status')).toHaveText('Scripts are off');
  await expect(app.window()).toHaveTitle(/^@cgDIsM/);
});

test('copies a link from the context menu', async ({ app, desktop }) => {
  await app.getByRole('link', { name: 'Order' }).click({ button: 'right' });
  await app.selectMenu(['Copy Link Location']);
  await expect.poll(() => desktop.clipboard.read()).toBe(`file://${desktop.home}/order.html`);
});

test("answers a page's dialog", async ({ app }) => {
  await app.getByRole('button', { name: 'Empty' }).click();
  await expect(app.getByText('Empty the basket?')).toBeVisible();
  await app.getByRole('button', { name: 'OK' }).click();
  await expect(app.getByRole('status')).toHaveText('Basket emptied');
});

test("answers a page's confirm()", async ({ app }) => {
  await app.getByRole('button', { name: 'Leave' }).click();
  await app.getByOcrText('Cancel').click({ timeout: 30_000 });
  await expect(app.getByRole('status')).toHaveText('Stayed');
});
