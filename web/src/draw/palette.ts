// The colours of whatever a scene leaves uncoloured: those of the window, in src/draw/palette.hpp.
import type { Bytes } from "../index.js";

/** sRGB with straight alpha, as 0xRRGGBBAA. */
export type Rgba = number;

export const BACKGROUND = 0x181b26ff;
export const PAPER = 0xffffffff;
export const CORAL = 0xff7a6bff;
export const SKY = 0x4ec4e6ff;
export const AMBER = 0xfac454ff;
export const VIOLET = 0xa78bf5ff;
export const MINT = 0x60d3a0ff;
export const ROSE = 0xf38abeff;
export const CORNFLOWER = 0x6a96faff;
export const LIME = 0xb2cc52ff;
export const PIN_RED = 0xf04848ff;

export const HUES = [CORAL, SKY, AMBER, VIOLET, MINT, ROSE, CORNFLOWER];
export const SPEED_RAMP = [0x4858c8ff, 0xa05acdff, 0xee688cff, 0xfca054ff, 0xfae26eff];

export const css = (color: Rgba) => `#${color.toString(16).padStart(8, "0")}`;

/** From "#rrggbb" or "#rrggbbaa", which is how the engine gives colours. */
export const rgba = (hex: string): Rgba => parseInt(hex.slice(1).padEnd(8, "f"), 16);

export const withAlpha = (color: Rgba, alpha: number) => ((color & ~255) | alpha) >>> 0;

/** The colour at a share of its strength. */
export const faded = (color: Rgba, strength: number) => withAlpha(color, (color & 255) * strength);

/** By Rec. 601, from 0 to 255. */
const lumaOf = (color: Rgba) =>
  0.299 * (color >>> 24) + 0.587 * ((color >> 16) & 255) + 0.114 * ((color >> 8) & 255);

export const isDark = (color: Rgba) => lumaOf(color) < 100;

export const inkColor = (ground: Rgba) => (isDark(ground) ? 0xe0e6f2ff : 0x222736ff);
export const wallColor = (ground: Rgba) => (isDark(ground) ? 0x969fb6ff : 0x464d60ff);
/** Of whatever drives: motors and belts. */
export const driveColor = (ground: Rgba) => (isDark(ground) ? AMBER : 0xd67800ff);

/** A translucent mark that shows on `ground`. */
export const markColor = (ground: Rgba) =>
  withAlpha(isDark(ground) ? 0xffffffff : 0, 0.4 * (ground & 255));

/** From compression, through slack, to tension. */
export const tensionRamp = (ground: Rgba) => [
  CORNFLOWER,
  SKY,
  isDark(ground) ? 0x70778bff : 0x7e8290ff,
  AMBER,
  PIN_RED,
];

export const clamp = (value: number, low: number, high: number) =>
  Math.min(Math.max(value, low), high);

/** The colour `share` of the way along evenly spaced stops. */
export function along(ramp: readonly Rgba[], share: number): Rgba {
  const place = clamp(share, 0, 1) * (ramp.length - 1);
  const stop = Math.min(Math.floor(place), ramp.length - 2);
  let color = 0;
  for (let shift = 24; shift >= 0; shift -= 8) {
    const from = (ramp[stop] >> shift) & 255;
    const to = (ramp[stop + 1] >> shift) & 255;
    color = 256 * color + Math.round(from + (to - from) * (place - stop));
  }
  return color;
}

/** Thin lines and text need a deeper shade on paper than discs do. */
export const legibleOn = (ground: Rgba, hue: Rgba) =>
  isDark(ground) ? hue : along([hue, hue & 255], 1 - Math.min(0.8, 120 / (lumaOf(hue) + 1)));

/** From the four bytes for each that a bulk read gives. */
export function pack(bytes: Bytes): Uint32Array {
  const colors = new Uint32Array(bytes.length / 4);
  const view = new DataView(bytes.buffer);
  for (let i = 0; i < colors.length; i++) colors[i] = view.getUint32(4 * i);
  return colors;
}
