import { type ButtonInput, isMenuItem, type KeyInput, type Point, type UserInput } from '@paneproof/model';
import type { Reading } from '../live/reading.js';
import { hasOpenMenu } from './choices.js';
import type { Gesture, Observation } from './gesture.js';
import { edits, keyGesture, takesText } from './keys.js';
import { type Click, clickGesture, countsEachClick, dragGesture, targetAt } from './pointer.js';
import { MENU, type Script } from './script.js';

/** Toolkits take two presses within this distance for a double click, and a longer way for a drag. */
const STILL = 6;

/** `isUnknown` says that the window which got the input is in no read. */
export type PressObservation = Observation & { isUnknown?: boolean };

const isNear = (a: Point, b: Point): boolean => Math.hypot(a.x - b.x, a.y - b.y) < STILL;

/** Turns input into statements. It reads nothing itself. */
export class Interpreter {
  readonly #script: Script;
  readonly #doubleClickTime: number;
  #gesture: Gesture | undefined;
  #after: Reading | undefined;
  #click: Click | undefined;
  #isHeld = false;
  /** The keys that have gone into one field in a row. */
  #typed: KeyInput[] | undefined;

  constructor(script: Script, doubleClickTime: number) {
    this.#doubleClickTime = doubleClickTime;
    this.#script = script;
  }

  /** Whether the input belongs to the gesture that is under way, and so needs no look at the app. */
  continues(input: UserInput): boolean {
    if (input.type === 'key') return this.#typed !== undefined && edits(input);
    const click = this.#click;
    if (input.type === 'release') return !click || !this.#isHeld || isNear(click.press.point, input.point);
    if (!click?.target || countsEachClick(click.target) || click.press.button !== input.button) return false;
    return input.time - click.press.time < this.#doubleClickTime && isNear(click.press.point, input.point);
  }

  continueWith(input: UserInput): void {
    this.#after = undefined;
    if (input.type === 'key') this.#typed?.push(input);
    else {
      this.#isHeld = input.type === 'press';
      if (!this.#isHeld || !this.#click) return;
      this.#click = { ...this.#click, press: input, count: this.#click.count + 1 };
      this.#begin(clickGesture(this.#click));
    }
  }

  start(input: UserInput, observation: PressObservation): void {
    if (input.type === 'release') {
      this.#drag(input, observation);
      return;
    }
    this.finish();
    if (!hasOpenMenu(observation.reading)) this.#script.keep(MENU);
    if (input.type === 'key') this.#key(input, observation);
    else if (observation.isUnknown) this.#script.add({ comment: 'A click came before its window had been read.' });
    else this.#press(input, observation);
  }

  /** The app as it is after all the input so far. */
  see(after: Reading): void {
    if (this.#isHeld) return;
    this.#after = after;
    if (this.#gesture) this.#script.draft(this.#gesture({ after, isFinal: false }));
  }

  /** Ends the gesture that is under way. */
  finish(after = this.#after): void {
    if (this.#gesture) this.#script.draft(this.#gesture({ after, isFinal: true }));
    this.#script.commit();
    this.#gesture = this.#after = this.#click = this.#typed = undefined;
    this.#isHeld = false;
  }

  #begin(gesture: Gesture): void {
    this.#gesture = gesture;
    this.#script.draft(gesture({ isFinal: false }));
  }

  #key(input: KeyInput, observation: Observation): void {
    const keys = [input];
    this.#typed =
      edits(input) && takesText(observation.reading.focused) && !hasOpenMenu(observation.reading) ? keys : undefined;
    this.#begin(keyGesture(observation, keys, this.#script.last));
  }

  #press(press: ButtonInput, { reading, earlier }: Observation): void {
    const target = targetAt(reading, press.point);
    this.#click = { reading, earlier, target, press, count: 1, last: this.#script.last };
    this.#isHeld = true;
    this.#begin(clickGesture(this.#click));
  }

  #drag(release: ButtonInput, observation: PressObservation): void {
    const click = this.#click;
    const { reading } = observation;
    const end = targetAt(reading, release.point);
    // A menu or a list opens at the press, and letting go on an item chooses that.
    const isChoice = end && (isMenuItem(end) || reading.popups.includes(reading.index.topLevel(end)));
    if (isChoice) this.start({ ...release, type: 'press', button: 'left' }, observation);
    else if (click?.target && click.press.button === 'left' && !(end === undefined && reading.popups.length > 0)) {
      const isSloppy = end?.key === click.target.key && countsEachClick(end);
      if (!isSloppy) this.#begin(dragGesture(click.reading, click.target, click.press.point, release.point));
    }
    this.#isHeld = false;
  }
}
