/** The HTML report's style sheet, in the trace viewer's colours. Every text keeps a contrast of 4.5. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#ffffff, #14171c);
  --stage: light-dark(#e9ecf0, #0d0f13);
  --border: light-dark(#d8dde4, #323945);
  --dim: light-dark(#535d6b, #a3adbb);
  --accent: light-dark(#0b57c7, #85b7ff);
  --wash: light-dark(#e0ecff, #1c3050);
  color: light-dark(#1b2028, #e3e7ed);
  background: var(--page);
  font: 14px / 1.45 system-ui, sans-serif;
}
* { box-sizing: border-box; }
body, h1, h2, h3, p, ol, figure { margin: 0; padding: 0; }
body { display: grid; grid-template-rows: auto 1fr; height: 100vh; }
header { padding: 12px 20px; border-bottom: 1px solid var(--border); overflow-wrap: anywhere; }
h1 { font-size: 18px; }
h2 { font-size: 16px; margin-top: 20px; }
h3 { font-size: 14px; }
a { color: var(--accent); }
code { font: 13px ui-monospace, Consolas, "DejaVu Sans Mono", monospace; user-select: all; }
.dim { color: var(--dim); font-weight: normal; }
main { display: grid; grid-template-columns: minmax(0, 3fr) minmax(380px, 2fr); min-height: 0; }
main > section { overflow: auto; padding: 0 20px 20px; }
main > section:only-child { grid-column: 1 / -1; }
#windows { background: var(--stage); }
figure { margin-top: 20px; }
figcaption { margin-bottom: 6px; font-weight: 600; overflow-wrap: anywhere; }
figure > svg { display: block; max-width: 100%; outline: 1px solid var(--border); }
article { margin-top: 12px; border: 1px solid var(--border); border-radius: 8px; overflow: hidden; }
article > div { padding: 10px 12px; }
li { display: flex; gap: 10px; padding: 10px 12px; border-top: 1px solid var(--border); scroll-margin: 120px; }
li > div { flex: 1; min-width: 0; overflow-wrap: anywhere; }
li:target { background: var(--wash); }
.violations { --ink: #c4161c; }
.review { --ink: #8a5600; }
.known { --ink: #5a6472; }
.number { flex: none; align-self: start; min-width: 26px; padding: 2px 4px; border-radius: 4px; color: #fff;
  background: var(--ink); font-weight: 600; text-align: center; text-decoration: none; }
.close-up { flex: none; width: 192px; height: 72px; border-radius: 4px; background: var(--stage); }
.outline { fill: none; stroke: var(--ink); stroke-width: 2; vector-effect: non-scaling-stroke; }
.review .outline, .known .outline { stroke-dasharray: 5 3; }
.badge { fill: var(--ink); }
.mark text { fill: #fff; font-weight: 600; text-anchor: middle; }
.glow { fill: none; }
.mark:is(:hover, :focus, :target) .glow { fill: #ffd40066; pointer-events: none; }
.sketch rect { fill: none; stroke: #8a94a2; }
.sketch text { fill: #1b2028; }
@media (max-width: 900px), print {
  body, main { display: block; height: auto; }
  .close-up { width: 120px; height: 45px; }
}
`;
