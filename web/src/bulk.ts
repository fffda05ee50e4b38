import { CaromError, refuse } from "./errors.js";

/** What a bulk read of numbers can fill. */
export type Floats = Float64Array | Float32Array;
/** What a bulk read of colours or types can fill. */
export type Bytes = Uint8Array | Uint8ClampedArray;

/** Copies a reply to a new array or to `out`, and returns the part that it filled. @internal */
export function deliver<Out extends Floats | Bytes>(reply: Floats | Bytes, out?: Out | null): Out {
  if (out === undefined || out === null) return reply.slice() as Out;
  const wantsFloats = reply instanceof Float64Array;
  // By its tag, since an array from another frame is no instance of our classes.
  const tag = ArrayBuffer.isView(out) ? out[Symbol.toStringTag] : "";
  if (!(wantsFloats ? /^Float/ : /^Uint8/).test(tag)) {
    refuse("out", wantsFloats ? "a Float64Array or a Float32Array" : "a Uint8Array", out);
  }
  if (out.length < reply.length) {
    throw new CaromError("out", `must have room for ${reply.length} values, got ${out.length}`);
  }
  out.set(reply);
  return out.length === reply.length ? out : (out.subarray(0, reply.length) as Out);
}
