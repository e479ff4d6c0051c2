/**
 * Plays rounds on a form, and prints what this process and the app hold after the warm-up and at the end. It is a
 * process of its own, since a test runner keeps every step.
 *   node endurance-main.mjs LAUNCH_OPTIONS WARM_UP ROUNDS
 */
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { getHeapSnapshot } from 'node:v8';
import { openDesktop } from 'paneproof';
import { playRound } from './round.mjs';

const [options, warmUp, rounds] = process.argv.slice(2).map((text) => JSON.parse(text));

function descriptorsOf(pid) {
  const targets = readdirSync(`/proc/${pid}/fd`).flatMap((name) => {
    try {
      return readlinkSync(`/proc/${pid}/fd/${name}`);
    } catch {
      return [];
    }
  });
  return { handles: targets.length, sockets: targets.filter((target) => target.startsWith('socket:')).length };
}

/** Wherever a listener is kept, it is a closure that stays alive. */
async function countHeap() {
  const { snapshot, nodes } = JSON.parse(Buffer.concat(await getHeapSnapshot().toArray()));
  const {
    node_fields: fields,
    node_types: [types],
  } = snapshot.meta;
  const counts = { closures: 0, heapBytes: 0 };
  for (let at = 0; at < nodes.length; at += fields.length) {
    const type = types[nodes[at]];
    if (type === 'closure') counts.closures++;
    // Compiled code grows for as long as V8 finds more to optimise.
    if (type !== 'code') counts.heapBytes += nodes[at + fields.indexOf('self_size')];
  }
  return counts;
}

async function census(app, pid) {
  // The app's output is kept, up to its limit. Searching it joins its pieces into one string.
  const { stdout } = app.output();
  stdout.includes('\0');
  await nextTurn();
  const residentKilobytes = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);
  const { closures, heapBytes } = await countHeap();
  const resources = process.getActiveResourcesInfo().length;
  return {
    ours: { ...descriptorsOf(process.pid), resources, closures, heapBytes: heapBytes - stdout.length },
    app: { ...descriptorsOf(pid), residentKilobytes },
  };
}

const desktop = await openDesktop();
try {
  const app = await desktop.launch(options);
  const [{ pid }] = await desktop.apps();
  for (let round = 1; round <= warmUp; round++) await playRound(app, round);
  const before = await census(app, pid);
  for (let round = warmUp + 1; round <= warmUp + rounds; round++) await playRound(app, round);
  const after = await census(app, pid);
  const clicks = app.output().stdout.match(/"click".*"Submit"/g).length;
  console.log(JSON.stringify({ before, after, clicks }));
} finally {
  await desktop.close();
}
