/** One page without a script, so that it also shows where a CI service forbids them. */
import { createHash } from 'node:crypto';
import { groupBy, normalizeText } from '@paneproof/model';
import type { Outcome } from '../conclude.js';
import type { Finding } from '../finding.js';
import { RULES } from '../rules/index.js';
import { CRITERIA, linkTo } from '../rules/wcag.js';
import { Figures, type Mark } from './figures.js';
import { html, Markup } from './markup.js';
import { STYLE } from './style.js';
import { describeReach, summarize } from './text.js';

const HEADINGS = { violations: 'Violations', review: 'To review', known: 'Known from the baseline' } as const;
/** A browser draws the whole window for each close-up. */
const MOST_CLOSE_UPS = 300;

type Item = Mark & { finding: Finding };

export function htmlReport({ result, notes, inspection }: Outcome): string {
  const figures = new Figures(inspection);
  const kinds = Object.keys(HEADINGS) as (keyof typeof HEADINGS)[];
  const items = kinds
    .flatMap((kind) => notes[kind].map(({ finding, element }) => ({ kind, finding, element, title: finding.message })))
    .map((item, at) => ({ ...item, number: at + 1 }));
  const overviews = figures.overviews(items);
  const sections = [...groupBy(items, ({ kind }) => kind)].map(
    ([kind, own]) => html`<h2>${HEADINGS[kind]} <span class="dim">${own.length}</span></h2>
${[...groupBy(own, ({ finding }) => `${finding.rule} ${finding.fix}`).values()].map((group) => article(group, figures))}`,
  );
  const summary = summarize(result).replace(/^./, (letter) => letter.toUpperCase());
  const styleHash = createHash('sha256').update(STYLE).digest('base64');
  const policy = `default-src 'none'; style-src 'sha256-${styleHash}'; img-src data:; base-uri 'none'; form-action 'none'`;

  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="paneproof audit">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Accessibility of ${result.app || 'the app'}</title>
<link rel="icon" href="data:,">
<style>${new Markup(STYLE)}</style>
</head>
<body>
<header>
<h1>Accessibility of <bdi>${result.app || 'the app'}</bdi></h1>
<p>${summary}. <span class="dim">${describeReach(result)}</span></p>
${result.warnings.map((warning) => html`<p><b>Warning:</b> ${normalizeText(warning)}</p>`)}
</header>
<main>
${overviews.length > 0 && html`<section id="windows" aria-label="Windows" tabindex="0">\n${overviews}</section>`}
<section id="findings" aria-label="Findings" tabindex="0">
${items.length > 0 ? sections : html`<h2>Nothing was found</h2><p>Rules find only some faults. Try the app with a screen reader too.</p>`}
</section>
</main>
</body>
</html>
`.source;
}

function article(items: Item[], figures: Figures): Markup | undefined {
  const [first] = items;
  const rule = RULES.find(({ id }) => id === first?.finding.rule);
  if (!first || !rule) return undefined;
  return html`<article class="${first.kind}">
<div>
<h3>${rule.summary}</h3>
<p class="dim">${rule.id} · ${rule.severity} · <a href="${linkTo(rule.wcag)}">WCAG ${rule.wcag} ${CRITERIA[rule.wcag]}</a></p>
<p><b>Fix:</b> ${first.finding.fix}</p>
</div>
<ol>
${items.map((item) => row(item, figures))}</ol>
</article>\n`;
}

function row(item: Item, figures: Figures): Markup {
  const { number, finding, element } = item;
  const badge = figures.boxOf(element)
    ? html`<a class="number" href="#mark-${number}" aria-label="${number}: show in the window">${number}</a>`
    : html`<span class="number">${number}</span>`;
  const closeUp = number <= MOST_CLOSE_UPS && figures.closeUp(item);
  return html`<li id="finding-${number}">${badge}<div><code>${finding.selector}</code><p>${finding.message}</p></div>${closeUp}</li>\n`;
}
