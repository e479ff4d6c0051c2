/** Makes a random window's controls from a seed. fixtures/README.md says what each kind and flag means. */
import { randomFrom } from '../seeds.ts';

export interface Control {
  kind: string;
  name: string;
  parent: string;
  value: string;
  flags: string[];
}

export const COLOURS = ['Red', 'Green', 'Blue'];
/** One that is read whole, ones that are read on demand, and one too long for that. */
const TABLE_SIZES = ['6', '6', '6', '340', '340', '620', '620', '4100'];
const LEAVES = ['label', 'button', 'button', 'checkbox', 'checkbox', 'entry', 'entry', 'spin', 'combo', 'table'];
const OWN_FLAGS = {
  button: ['covered'],
  checkbox: ['delayed'],
  entry: ['readonly', 'short', 'digits'],
  table: ['filtered'],
};

export function controlsFrom(seed: number): Control[] {
  const { below, pick } = randomFrom(seed);
  const controls: Control[] = [];
  const add = (kind: string, parent: string, flags: string[] = []): string => {
    const name = `${kind[0].toUpperCase()}${kind.slice(1)}${controls.length}`;
    const values = {
      checkbox: ['true', 'false'],
      entry: ['', '12'],
      spin: ['0', '20'],
      combo: COLOURS,
      table: TABLE_SIZES,
    };
    controls.push({ kind, name, parent, value: pick(values[kind] ?? ['']), flags });
    return name;
  };
  const common = () => ['hidden', 'disabled'].filter(() => below(7) === 0);
  const addLeaf = (parent: string) => {
    const kind = pick(controls.some((each) => each.kind === 'table') ? LEAVES.slice(0, -1) : LEAVES);
    add(kind, parent, [...common(), ...(OWN_FLAGS[kind] && below(2) ? [pick(OWN_FLAGS[kind])] : [])]);
  };

  for (let count = 2 + below(2); count > 0; count--) addLeaf('');
  const group = add('group', '', common());
  for (let count = 1 + below(2); count > 0; count--) addLeaf(group);
  if (below(2)) {
    const tabs = add('tabs', pick(['', group]), common());
    for (const flags of [[], below(4) ? [] : ['disabled']]) addLeaf(add('page', tabs, flags));
  }
  return controls;
}

export const argumentsOf = (controls: Control[]) =>
  controls.map(({ kind, name, parent, value, flags }) => [kind, name, parent, value, flags.join('+')].join());
