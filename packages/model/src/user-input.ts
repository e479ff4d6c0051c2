import type { Point } from './geometry.js';
import type { Key } from './keys.js';
import type { MouseButton } from './protocol/devices.js';

export const MODIFIERS = ['Control', 'Alt', 'Meta', 'Shift'] as const;

export type Modifier = (typeof MODIFIERS)[number];

/** A pointer button has gone down or come up. */
export interface ButtonInput {
  type: 'press' | 'release';
  button: MouseButton;
  point: Point;
  modifiers: Modifier[];
  /** In milliseconds. */
  time: number;
}

/** A key other than a modifier has gone down. */
export interface KeyInput {
  type: 'key';
  /** Absent for one that has no name and gives no character by itself, such as a dead key. */
  key?: Key;
  /** Without those that only chose the character. */
  modifiers: Modifier[];
}

/** What a person has done to an app. */
export type UserInput = ButtonInput | KeyInput;

/** Input that an app has had already, with when that was, on the clock of `Date.now()`. */
export type RecordedInput = UserInput & { time: number };
