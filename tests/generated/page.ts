/**
 * A generated window as a web page. In Chromium, the truth about it is what Playwright answers on the same page. In the
 * other engines the page reports on itself.
 */
import { readFile } from 'node:fs/promises';
import { chromium, type Page } from '@playwright/test';
import type { Desktop } from 'paneproof';
import type { Form } from '../forms/form.ts';
import { openIn } from '../forms/pages.ts';
import { openPage } from '../inline-apps.ts';
import { randomFrom } from '../seeds.ts';
import { COLOURS, type Control } from './controls.ts';
import { nextReport } from './define.ts';
import type { Subject } from './trial.ts';

const HIDDEN = ['hidden', 'style="display: none"', 'style="visibility: hidden"'];
const SCRIPT = `
  const hits = {};
  let pending = 0;
  const hit = ({ id }) => { hits[id] = (hits[id] ?? 0) + 1; };
  function toggleLater(event) {
    event.preventDefault();
    pending++;
    setTimeout(() => { event.target.checked = !event.target.checked; pending--; }, 900);
  }
  function choose(item, siblings) {
    if (item.closest('[aria-disabled]')) return;
    for (const each of siblings) {
      each.setAttribute('aria-selected', each === item);
      document.getElementById(each.id + '-panel')?.toggleAttribute('hidden', each !== item);
    }
  }`;

const REPORTER = `
  const kinds = KINDS;
  function stateOf(name) {
    const element = document.getElementById(name);
    const visible = element.checkVisibility({ visibilityProperty: true });
    const enabled = !element.matches(':disabled') && !element.closest('[aria-disabled=true]');
    const rows = kinds[name] === 'table' ? [...element.querySelectorAll('tr:not([hidden])')] : [];
    const own = {
      checkbox: { value: String(element.checked) },
      page: { value: element.ariaSelected },
      spin: { value: element.value },
      combo: { value: element.value },
      entry: { value: element.value, editable: !element.readOnly, focused: element === document.activeElement },
      table: { rows: rows.length, last: rows.at(-1)?.textContent, value: element.querySelector('[aria-selected=true]')?.textContent ?? '' },
    };
    return { visible, enabled, hits: hits[name] ?? 0, ...own[kinds[name]] };
  }
  setInterval(() => {
    const states = Object.keys(kinds).map((name) => [name, stateOf(name)]);
    console.debug(JSON.stringify({ pending: pending > 0, ...Object.fromEntries(states) }));
  }, 100);`;

function htmlOf(controls: Control[], seed: number): string {
  const { pick } = randomFrom(seed);
  const inside = (parent: string) => controls.filter((each) => each.parent === parent);
  const all = (parent: string): string => inside(parent).map(wrapped).join('');
  const wrapped = (control: Control) =>
    `<div ${control.flags.includes('hidden') ? pick(HIDDEN) : ''}>${MAKERS[control.kind](control, control.flags.includes('disabled') ? 'disabled' : '')}</div>`;
  const labelled = (name: string, field: string) =>
    pick([`<label>${name} ${field}</label>`, `<label for=${name}>${name}</label>${field}`]);
  const MAKERS = {
    group: ({ name }, disabled) => `<fieldset ${disabled}>${all(name)}</fieldset>`,
    label: ({ name }) => `<span id=${name}>${name}</span>`,
    button: ({ name, flags }, disabled) =>
      `<span style="position: relative; display: inline-block"><button id=${name} ${disabled} onclick="hit(this)">${pick([name, `${name[0]}<em>${name.slice(1)}</em>`])}</button>` +
      `${flags.includes('covered') ? '<button style="position: absolute; inset: 0">Cover</button>' : ''}</span>`,
    checkbox: ({ name, value, flags }, disabled) =>
      labelled(
        name,
        `<input id=${name} type=checkbox ${disabled} ${value === 'true' ? 'checked' : ''} onclick="hit(this); ${flags.includes('delayed') ? 'toggleLater(event)' : ''}">`,
      ),
    entry: ({ name, value, flags }, disabled) => {
      const own = { readonly: 'readonly', short: 'maxlength=4', digits: `oninput="value = value.replace(/\\D/g, '')"` };
      return labelled(
        name,
        `<input id=${name} value="${value}" ${disabled} ${flags.map((flag) => own[flag]).join(' ')}>`,
      );
    },
    spin: ({ name, value }, disabled) =>
      labelled(name, `<input id=${name} type=number min=0 max=100 value=${value} ${disabled}>`),
    combo: ({ name, value }, disabled) =>
      `<select id=${name} aria-label=${name} ${disabled}>${COLOURS.map((colour) => `<option ${colour === value ? 'selected' : ''}>${colour}`).join('')}</select>`,
    table: ({ name, value, flags }, disabled) => {
      const rows = Array.from({ length: Number(value) }, (_, at) => {
        const hidden = flags.includes('filtered') && at % 2 === 1 ? 'hidden' : '';
        return `<tr ${hidden} aria-selected=false onclick="choose(this, parentNode.children)"><td>${name}r${at}`;
      });
      return `<div style="height: 100px; overflow: auto"><table id=${name} role=grid aria-label=${name} ${disabled && 'aria-disabled=true'}>${rows.join('')}</table></div>`;
    },
    tabs: ({ name }, disabled) => {
      const tab = (page: Control, at: number) =>
        `<button id=${page.name} role=tab aria-selected=${at === 0} ${page.flags.join(' ')} onclick="choose(this, parentNode.children)">${page.name}</button>`;
      const panel = (page: Control, at: number) =>
        `<div id=${page.name}-panel role=tabpanel ${at === 0 ? '' : 'hidden'}>${all(page.name)}</div>`;
      return `<fieldset ${disabled}><div role=tablist>${inside(name).map(tab).join('')}</div>${inside(name).map(panel).join('')}</fieldset>`;
    },
  };
  return `<script>${SCRIPT}</script><button>Done</button>${all('')}`;
}

async function truthOf(page: Page, { kind, name }: Control) {
  await page.waitForFunction('pending === 0');
  const element = page.locator(`#${name}`);
  const [visible, enabled, hits] = await Promise.all([
    element.isVisible(),
    element.isEnabled(),
    page.evaluate(`hits.${name} ?? 0`),
  ]);
  const common = { visible, enabled, hits };
  if (kind === 'checkbox') return { ...common, value: String(await element.isChecked()) };
  if (kind === 'page') return { ...common, value: await element.getAttribute('aria-selected') };
  if (kind === 'spin' || kind === 'combo') return { ...common, value: await element.inputValue() };
  if (kind === 'entry') {
    const focused = await element.evaluate((field) => field === document.activeElement);
    return { ...common, value: await element.inputValue(), editable: await element.isEditable(), focused };
  }
  if (kind !== 'table') return common;
  const [rows, [value = '']] = await Promise.all(
    ['tr:not([hidden])', '[aria-selected=true]'].map((selector) => element.locator(selector).allTextContents()),
  );
  return { ...common, rows: rows.length, last: rows.at(-1), value };
}

export async function openGeneratedPage(desktop: Desktop, controls: Control[], seed: number): Promise<Subject> {
  const app = await openPage(desktop, htmlOf(controls, seed), ['--remote-debugging-port=0', '--window-size=600,900']);
  await app.locator('button:Done').waitFor({ timeout: 60_000 });
  const [port] = (await readFile(`${desktop.home}/profile/DevToolsActivePort`, 'utf8')).split('\n');
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
  const [page] = browser.contexts()[0].pages();
  return { app, truthOf: (control) => truthOf(page, control) };
}

/** Opens the page in the host that runs this form. */
export const openReportingPage =
  (form: Form) =>
  async (desktop: Desktop, controls: Control[], seed: number): Promise<Subject> => {
    const kinds = controls
      .filter(({ kind }) => kind !== 'group' && kind !== 'tabs')
      .map(({ name, kind }) => [name, kind]);
    const reporter = REPORTER.replace('KINDS', JSON.stringify(Object.fromEntries(kinds)));
    const app = await openIn(form, desktop, `${htmlOf(controls, seed)}<script>${reporter}</script>`);
    await app.locator('button:Done').waitFor({ timeout: 60_000 });
    return { app, truthOf: async ({ name }) => (await nextReport(app))[name] };
  };
