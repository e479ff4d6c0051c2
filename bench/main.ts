// Prints the table in docs/benchmarks.md. Arguments choose groups: `npm run bench -- lookup`.
import { cpus } from 'node:os';
import { auditFigures } from './audit.ts';
import { desktopFigures } from './desktop.ts';
import { enduranceFigures } from './endurance.ts';
import { lookupFigures } from './lookup.ts';
import { formatFigure, TABLE_HEAD } from './measure.ts';
import { printOcrAccuracy } from './ocr.ts';
import { runnerFigures } from './runner.ts';
import { stateFigures } from './state.ts';
import { printTraceSizes, traceFigures } from './trace.ts';
import { viewerFigures } from './viewer.ts';

const GROUPS = {
  audit: auditFigures,
  desktop: desktopFigures,
  endurance: enduranceFigures,
  lookup: lookupFigures,
  runner: runnerFigures,
  state: stateFigures,
  trace: traceFigures,
  viewer: viewerFigures,
};
const chosen = process.argv.slice(2);

console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}\n\n${TABLE_HEAD}`);
for (const [name, figures] of Object.entries(GROUPS)) {
  if (chosen.length === 0 || chosen.includes(name))
    for await (const figure of figures()) console.log(formatFigure(figure));
}
// The long trace takes ten minutes, so it is recorded only when asked for.
if (chosen.length === 0 || chosen.includes('trace') || chosen.includes('long-trace'))
  await printTraceSizes({ long: chosen.includes('long-trace') });
if (chosen.length === 0 || chosen.includes('ocr')) await printOcrAccuracy();
