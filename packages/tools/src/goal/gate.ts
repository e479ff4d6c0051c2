/** Decides what becomes of a decider's answer. Only `act` ever leads to an action. */
import type { Choice } from './choices.js';
import type { Answer } from './decider.js';
import type { GoalInput } from './fields.js';

export type Verdict = 'act' | 'wait' | 'done' | 'confirm' | 'escalate' | 'abort';

export type GateSettings = Pick<GoalInput, 'min_confidence' | 'escalate_below' | 'allow_risky'>;

const RISKY = 0.5;
/** The same action on the same screen may be needed twice, as where the app shows no sign of the first. */
const MOST_REPEATS = 2;
/** A second check beside the decider's own estimate of the risk. It covers English only. */
const RISKY_WORDS =
  /\b(delete|remove|erase|wipe|trash|discard|overwrite|replace|uninstall|don.t save|without saving|shut ?down|reboot|log ?(out|off)|sign ?out|pay|buy|purchase|send|publish)\b/i;

/** `repeats` counts how often this choice was taken on this very screen. */
export function gate(
  { choice: id, confidence, risk = 0 }: Answer,
  choice: Choice | undefined,
  repeats: number,
  settings: GateSettings,
): { verdict: Verdict; reason: string } {
  const sureness = `its confidence of ${confidence} is below`;
  if (id === 'abort') return { verdict: 'abort', reason: 'the decider holds that the goal cannot be reached' };
  if (id === 'escalate') return { verdict: 'escalate', reason: 'the decider asks for help' };
  if (confidence < settings.escalate_below)
    return { verdict: 'escalate', reason: `${sureness} ${settings.escalate_below}` };
  if (id === 'wait') return { verdict: 'wait', reason: 'the app is still working' };
  if (repeats >= MOST_REPEATS)
    return { verdict: 'abort', reason: `this was done ${repeats} times on the same screen, and led nowhere` };
  if (confidence < settings.min_confidence)
    return { verdict: 'confirm', reason: `${sureness} ${settings.min_confidence}` };
  if (!choice) return { verdict: 'done', reason: 'the decider holds that the goal is reached' };
  const word = RISKY_WORDS.exec(choice.command ?? '')?.[0];
  if (!settings.allow_risky && (word || risk >= RISKY)) {
    const sign = word ? `it says "${word}"` : `the decider puts its risk at ${risk}`;
    return { verdict: 'confirm', reason: `it may be hard to undo: ${sign}` };
  }
  return { verdict: 'act', reason: 'the decider is sure enough' };
}
