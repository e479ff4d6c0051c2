import { App, type Element } from '@crowecawcaw/xa11y';
import { type Control, type Kind, serve } from './contender.ts';

const ROLES = { button: 'button', link: 'link', text: 'static_text' };
const TIMEOUT_IN_SECONDS = 60;
/** GTK puts what it does not draw far to the left. */
const FARTHEST = 1 << 24;
let app: App;

const locate = (kind: Kind, name: string) => app.locator(`${ROLES[kind]}[name=${JSON.stringify(name)}]`);

async function allIn(parent: App | Element): Promise<Element[]> {
  const children = await parent.children();
  return (await Promise.all(children.map(async (child) => [child, ...(await allIn(child))]))).flat();
}

function controlOf({ role, name, enabled, checked, bounds }: Element): Control[] {
  if (!['button', 'check_box', 'switch'].includes(role)) return [];
  const size: Control['size'] = bounds && bounds.x > -FARTHEST ? [bounds.width, bounds.height] : undefined;
  return [{ name: name ?? '', enabled, checked: role === 'check_box' && checked === 'on', size }];
}

await serve({
  async attach(pid) {
    app = await App.byPid(pid, { timeout: TIMEOUT_IN_SECONDS * 1000 });
  },
  async tree() {
    const all = await allIn(app);
    return () => all.flatMap(controlOf);
  },
  findAll: (kind, name) => locate(kind, name).count(),
  findFirst: (kind, name) => locate(kind, name).first().exists(),
  async clickAndSee(button, text) {
    await locate('button', button).first().press();
    await locate('text', text).first().waitAttached(TIMEOUT_IN_SECONDS);
    return true;
  },
  async waitFor(kind, name) {
    await locate(kind, name).waitAttached(TIMEOUT_IN_SECONDS);
    return true;
  },
});
