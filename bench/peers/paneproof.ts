import { type App, type Element, openDesktop } from 'paneproof';
import { type Control, type Kind, serve } from './contender.ts';

await using desktop = await openDesktop({ headless: false, input: 'semantic', timeout: 60_000 });
let app: App;

const locate = (kind: Kind, name: string) => app.locator(`${kind}:${name}`);

function controlsIn({ role, name, states, bounds, children }: Element): Control[] {
  const inside = children.flatMap(controlsIn);
  if (role !== 'button' && role !== 'checkbox') return inside;
  const checked = states.includes('checked');
  return [
    { name, enabled: !states.includes('disabled'), checked, size: bounds && [bounds.width, bounds.height] },
    ...inside,
  ];
}

await serve({
  async attach(pid) {
    app = await desktop.attach({ pid });
  },
  async tree() {
    const tree = await app.tree({ include: ['bounds'] });
    return () => controlsIn(tree);
  },
  async wholeTree() {
    const tree = await app.tree();
    return () => controlsIn(tree);
  },
  // It is strict, and throws on a second match.
  findAll: async (kind, name) => Number(await locate(kind, name).isVisible()),
  findFirst: (kind, name) => locate(kind, name).first().isVisible(),
  async clickAndSee(button, text) {
    await locate('button', button).first().click();
    await locate('text', text).first().waitFor();
    return true;
  },
  async waitFor(kind, name) {
    await locate(kind, name).waitFor();
    return true;
  },
});
