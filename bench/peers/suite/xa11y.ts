import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { App, inputSim } from '@crowecawcaw/xa11y';
import { type Field, SCENARIOS, STARTING, type Step } from './scenarios.ts';

const FIELDS = { area: 'text_area', line: 'text_field', number: 'spin_button' };
const pointer = inputSim();
/** GTK pads the names of menu items. */
const selector = (role: string, name: string): string =>
  `${role}[name${role === 'menu_item' ? '^=' : '='}${JSON.stringify(name)}]`;

async function play(app: App, step: Step): Promise<void> {
  const anyOf = (roles: string[], name: string) =>
    app.locator(roles.map((role) => selector(role, name)).join(', ')).first();
  const first = (field: Field) => app.locator(FIELDS[field]).first();
  switch (step[0]) {
    case 'press': {
      // It calls a toggle button a switch, and can only click that.
      const button = await anyOf(['button', 'switch'], step[1]).waitEnabled();
      return button.role === 'switch' ? pointer.click(button) : button.press();
    }
    case 'menu':
      for (const name of step.slice(1)) {
        const item = await anyOf(['menu', 'menu_item'], name).waitEnabled();
        await (item.actions.includes('press') ? item.press() : item.showMenu());
      }
      return;
    case 'fill':
      return step[1] === 'number' ? first(step[1]).setNumericValue(Number(step[2])) : first(step[1]).setValue(step[2]);
    case 'expectValue':
      return first(step[1]).waitUntil((element) => element?.value === step[2]);
    case 'expectEnabled':
      await anyOf(['button'], step[1]).waitEnabled();
  }
}

for (const [command, tests] of Object.entries(SCENARIOS)) {
  console.log(STARTING + command);
  for (const steps of tests) {
    const child = spawn(command, { stdio: 'ignore' });
    try {
      const app = await App.byPid(child.pid ?? 0);
      for (const step of steps) await play(app, step);
    } finally {
      child.kill('SIGKILL');
      await once(child, 'exit');
    }
  }
}
