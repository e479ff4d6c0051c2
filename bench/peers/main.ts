/** paneproof beside other tools. docs/benchmarks.md has the method. */
import { type Ceiling, printCeilings, printHead } from './report.ts';
import { suite } from './suite/main.ts';
import { featherpad, gtk3Factory, gtk4Factory, idle, large, medium } from './works.ts';

const PARTS = { medium, large, gtk3: gtk3Factory, qt: featherpad, gtk4: gtk4Factory, suite, idle };
export const PEER_GROUPS = ['peers', ...Object.keys(PARTS).map((part) => `peers:${part}`)];

export async function comparePeers(isChosen: (group: string) => boolean): Promise<void> {
  const parts = Object.entries(PARTS).filter(([name]) => isChosen('peers') || isChosen(`peers:${name}`));
  if (parts.length > 0) printHead();
  const ceilings: Ceiling[] = [];
  for (const [, part] of parts) ceilings.push(...(await part()));
  printCeilings(ceilings);
}
