import type { App, Desktop } from 'paneproof';
import type { Form } from './form.ts';

/** `report(event, target, value)` adds a line to the page's account. */
const HEAD = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Test</title>
<script>const report = (event, target, value) => console.debug(JSON.stringify({ event, target, value }));</script>`;

/** Shows a test's own page in the host that runs a web engine's form. */
export function openIn(form: Form, desktop: Desktop, html: string): Promise<App> {
  return desktop.launch({
    ...form.launch('--page', `${desktop.home}/page.html`, '--size', '700,900'),
    homeFiles: { 'page.html': HEAD + html },
  });
}
