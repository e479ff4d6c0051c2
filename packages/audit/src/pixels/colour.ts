import type { Picture } from '@paneproof/engine';
import { BYTES_PER_PIXEL } from '@paneproof/vision';

/** 0xRRGGBB. */
export type Rgb = number;

/** The largest value of one channel. */
const FULL = 0xff;
const SHIFTS = [16, 8, 0];
/** WCAG's definition of relative luminance. */
const WEIGHTS = [0.2126, 0.7152, 0.0722];
const LINEAR_UP_TO = 0.04045;
/** WCAG adds this to both luminances in a contrast ratio, for the light that a screen reflects. */
const FLARE = 0.05;

/** The colour at a point of the screen, which must lie in the picture. */
export function colourAt({ data, width, x: left, y: top }: Picture, x: number, y: number): Rgb {
  const at = ((y - top) * width + x - left) * BYTES_PER_PIXEL;
  return ((data[at] ?? 0) << 16) | ((data[at + 1] ?? 0) << 8) | (data[at + 2] ?? 0);
}

export function channelsOf(colour: Rgb): number[] {
  return SHIFTS.map((shift) => (colour >> shift) & FULL);
}

export function fromChannels(channels: readonly number[]): Rgb {
  return channels.reduce((colour, value) => (colour << 8) | Math.min(FULL, Math.max(0, Math.round(value))), 0);
}

/** The largest difference in red, green or blue. */
export function distance(a: Rgb, b: Rgb): number {
  if (a === b) return 0;
  return Math.max(
    Math.abs((a >> 16) - (b >> 16)),
    Math.abs(((a >> 8) & FULL) - ((b >> 8) & FULL)),
    Math.abs((a & FULL) - (b & FULL)),
  );
}

function luminance(colour: Rgb): number {
  const linear = (value: number): number => (value <= LINEAR_UP_TO ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  return channelsOf(colour).reduce((sum, value, at) => sum + linear(value / FULL) * (WEIGHTS[at] ?? 0), 0);
}

/** From 1 to 21. */
export function contrastRatio(a: Rgb, b: Rgb): number {
  const [first, second] = [luminance(a) + FLARE, luminance(b) + FLARE];
  return Math.max(first / second, second / first);
}

export function hexOf(colour: Rgb): string {
  return `#${colour.toString(16).padStart(6, '0')}`;
}
