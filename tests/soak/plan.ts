/** Which test runs a soak makes. The seed decides all, so each worker comes to the same plan. */
import { type Form, forms } from '../fixtures.ts';
import { randomFrom } from '../seeds.ts';
import { type Scenario, scenarios } from './scenarios.ts';
import type { Settings } from './settings.ts';
import { VICTIMS, type Victim } from './victims.ts';

/** `waiting` is inside a negated assertion that a live app never meets. */
export const MOMENTS = ['launch', 'scenario', 'waiting'] as const;

export interface Kill {
  victim: Victim;
  moment: (typeof MOMENTS)[number];
  /** In the scenario: the call at whose start the fuse is lit. */
  call: number;
  /** Milliseconds that the fuse burns. */
  fuse: number;
}

export interface Run {
  title: string;
  form: Form;
  scenario: Scenario;
  kill?: Kill;
}

/** Short fuses are drawn more often, since some toolkits take a tenth of the time of others. */
const LONGEST_FUSE = { launch: 1500, scenario: 250, waiting: 400 };

export function planOf({ runs, seed, forms: names, grep, killEvery }: Settings): Run[] {
  const { below, pick } = randomFrom(seed);
  /** Draws without putting back, so that a short soak has each item too. */
  const deck = <T>(items: T[]) => {
    let left: T[] = [];
    return (): T => {
      if (left.length === 0) left = [...items];
      return left.splice(below(left.length), 1)[0] as T;
    };
  };
  const chosen = forms.filter(({ name }) => new RegExp(names, 'i').test(name));
  const wanted = scenarios.filter(({ name }) => new RegExp(grep, 'i').test(name));
  if (chosen.length === 0) throw new Error(`No form matches "${names}".`);
  if (wanted.length === 0) throw new Error(`No scenario matches "${grep}".`);
  const nextWhole = deck(chosen.flatMap((form) => wanted.map((scenario) => ({ form, scenario }))));
  const nextKill = deck(
    chosen.flatMap((form) => VICTIMS.flatMap((victim) => MOMENTS.map((moment) => ({ form, victim, moment })))),
  );

  return Array.from({ length: runs }, (_, at) => {
    // The last runs are whole ones, to show that the last kills were got over.
    const kills = killEvery > 0 && at < runs - 2 * killEvery && below(killEvery) === 0;
    if (!kills) {
      const { form, scenario } = nextWhole();
      return { title: `${at + 1} ${form.name}: ${scenario.name}`, form, scenario };
    }
    const { form, victim, moment } = nextKill();
    const scenario = pick(wanted);
    const kill = { victim, moment, call: below(scenario.calls.length), fuse: below(1 + below(LONGEST_FUSE[moment])) };
    const when = moment === 'scenario' ? `call ${kill.call + 1} of ${scenario.name}` : moment;
    return { title: `${at + 1} ${form.name}: ${victim} killed ${kill.fuse} ms into ${when}`, form, scenario, kill };
  });
}
