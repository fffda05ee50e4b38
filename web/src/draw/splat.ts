import type { Floats } from "../index.js";
import { clamp } from "./palette.js";
import type { Pen } from "./pen.js";

/** Discs are painted in bands of this many rows, each of which stays in the cache. */
const BAND = 32;

interface Layer {
  context: OffscreenCanvasRenderingContext2D;
  image: ImageData;
}

/** One for each canvas that has shown a crowd, and gone with it. */
const layers = new WeakMap<object, Layer>();

function layerFor(canvas: { width: number; height: number }): Layer {
  const { width, height } = canvas;
  let layer = layers.get(canvas);
  if (layer?.image.width !== width || layer.image.height !== height) {
    const context = new OffscreenCanvas(width, height).getContext("2d") as Layer["context"];
    layers.set(canvas, (layer = { context, image: new ImageData(width, height) }));
  }
  return layer;
}

/**
 * Paints discs straight into pixels, and lays those on the canvas as one image, so that the clip,
 * the opacity and the blend mode still apply. A path costs microseconds however small it is.
 */
export function splat(pen: Pen, positions: Floats, radii: Floats, colors: Uint32Array): void {
  const { context, image } = layerFor(pen.context.canvas);
  paint(image, pen, positions, radii, colors);
  context.putImageData(image, 0, 0);
  pen.context.resetTransform();
  pen.context.drawImage(context.canvas, 0, 0);
  pen.resume();
}

function paint(
  { data, width, height }: ImageData,
  { transform, scale }: Pen,
  positions: Floats,
  radii: Floats,
  colors: Uint32Array,
): void {
  const pixels = new Int32Array(data.buffer);
  const { a, b, c, d, e, f } = transform;
  // Any transform makes a disc an ellipse, xx·x² + xy·x·y + yy·y² = radius², of the same area.
  const xx = (b * b + d * d) / scale ** 2;
  const yy = (a * a + c * c) / scale ** 2;
  const xy = (-2 * (a * b + c * d)) / scale ** 2;
  const wide = Math.sqrt(yy);
  const tall = Math.sqrt(xx);

  const bands = Array.from({ length: Math.ceil(height / BAND) }, (): number[] => []);
  for (let disc = 0; disc < radii.length; disc++) {
    if (radii[disc] === 0) continue;
    const y = b * positions[2 * disc] + d * positions[2 * disc + 1] + f;
    const reach = (radii[disc] * scale + 0.5) * tall;
    const last = Math.min((y + reach) / BAND, bands.length - 1);
    for (let band = Math.max(Math.floor((y - reach) / BAND), 0); band <= last; band++) {
      bands[band].push(disc);
    }
  }

  bands.forEach((discs, band) => {
    const first = band * BAND;
    const end = Math.min(first + BAND, height);
    pixels.fill(0, first * width, end * width);
    for (const disc of discs) {
      const x = a * positions[2 * disc] + c * positions[2 * disc + 1] + e - 0.5;
      const y = b * positions[2 * disc] + d * positions[2 * disc + 1] + f - 0.5;
      const radius = radii[disc] * scale;
      const reach = Math.sqrt(radius * (radius + 1));
      const left = Math.ceil(clamp(x - reach * wide, 0, width)) | 0;
      const right = Math.ceil(clamp(x + reach * wide, 0, width)) | 0;
      const top = Math.ceil(clamp(y - reach * tall, first, end)) | 0;
      const bottom = Math.ceil(clamp(y + reach * tall, first, end)) | 0;

      const color = colors[disc];
      const rgb = (color >>> 24) | ((color >> 8) & 0xff00) | ((color << 8) & 0xff0000);
      const opacity = color & 255;
      // Coverage falls with the square of the distance: the area is exact, and it needs no root.
      const slope = opacity / (2 * radius);
      const peak = 0.5 + (opacity * (radius + 1)) / 2;
      for (let row = top; row < bottom; row++) {
        const down = row - y;
        const highest = peak - slope * yy * down * down;
        let across = left - x;
        for (let at = row * width + left; at < row * width + right; at++, across++) {
          const level = (highest - slope * across * (xx * across + xy * down)) | 0;
          if (level <= 0) continue;
          const alpha = level < opacity ? level : opacity;
          const under = pixels[at];
          if (under === 0 || alpha === 255) {
            pixels[at] = rgb | (alpha << 24);
            continue;
          }
          // An ImageData has straight alpha. One multiplication serves both red and blue.
          const total = alpha + (((under >>> 24) * (256 - alpha)) >> 8);
          const weight = ((alpha << 8) / total) | 0;
          const rest = 256 - weight;
          const redBlue = Math.imul(rgb & 0xff00ff, weight) + Math.imul(under & 0xff00ff, rest);
          const green = (rgb & 0xff00) * weight + (under & 0xff00) * rest;
          pixels[at] = ((redBlue >> 8) & 0xff00ff) | ((green >> 8) & 0xff00) | (total << 24);
        }
      }
    }
  });
}
