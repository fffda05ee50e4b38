// One instance of the WebAssembly module. The other side is native/call.hpp.
import moduleBytes from "carom.wasm";

import { CaromError, reword, type Problem } from "./errors.js";

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  call(operation: number, session: number, ...numbers: number[]): number;
}

const PAGE = 65536;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

let compiling: Promise<void> | undefined;
let compiled: WebAssembly.Module | undefined;
let operations: Map<string, number> | undefined;

/** Compiles the engine, once. After it, `new World()` needs no waiting. */
export function ready(): Promise<void> {
  return (compiling ??= compile());
}

async function compile(): Promise<void> {
  try {
    compiled = await WebAssembly.compile(moduleBytes);
  } catch (cause) {
    const message = `Carom needs WebAssembly with SIMD and exceptions: ${String(cause)}`;
    throw new Error(message, { cause });
  }
}

/** @internal */
export class Engine {
  /** What went wrong in the last call that failed, in the engine's own words. */
  problem: Problem | undefined;

  /** The reply to the last call starts at `doubles[at]`, and lasts until the next call. */
  doubles = new Float64Array();
  at = 0;

  readonly #exports: Exports;
  readonly #operations: Map<string, number>;
  #typed = "";

  /** With an `original`, it starts as a copy of that one's memory. */
  constructor(original?: Engine) {
    if (!compiled) {
      throw new Error("Carom is not ready: use `await World.create()`, or `await ready()` first");
    }
    const env = { emscripten_notify_memory_growth: () => undefined };
    this.#exports = new WebAssembly.Instance(compiled, { env }).exports as unknown as Exports;

    if (original) {
      const image = new Uint8Array(original.#exports.memory.buffer);
      const { memory } = this.#exports;
      memory.grow((image.length - memory.buffer.byteLength) / PAGE);
      new Uint8Array(memory.buffer).set(image);
    } else {
      this.#exports._initialize();
    }
    this.#operations = operations ??= this.#listOperations();
  }

  /** Returns the first number of the reply. */
  call(operation: string, session = 0, id = 0, a = 0, b = 0, c = 0, d = 0, e = 0): number {
    const number = this.#operations.get(operation);
    if (number === undefined) throw new Error(`The engine has no operation "${operation}"`);
    this.#receive(this.#exports.call(number, session, id, a, b, c, d, e));
    if (this.doubles[this.at - 1] < 0) {
      this.problem = JSON.parse(this.text()) as Problem;
      throw new CaromError(...reword(this.problem, this.#typed));
    }
    this.#typed = "";
    return this.doubles[this.at];
  }

  /** Hands over the text for the next call. */
  send(text: string): void {
    const bytes = encoder.encode(text);
    this.#bytes(this.call("textRoom", 0, 0, bytes.length), bytes.length).set(bytes);
    this.#typed = text;
  }

  // Views of the reply, to be copied before the next call.

  bytes(): Uint8Array {
    return this.#bytes(this.at * 8, Math.abs(this.doubles[this.at - 1]));
  }

  numbers(): Float64Array {
    return this.doubles.subarray(this.at, this.at + this.doubles[this.at - 1] / 8);
  }

  text(): string {
    return decoder.decode(this.bytes());
  }

  #bytes(address: number, size: number): Uint8Array {
    return new Uint8Array(this.#exports.memory.buffer, address, size);
  }

  #receive(address: number): void {
    // Growing the memory empties every view of it.
    if (this.doubles.length === 0) this.doubles = new Float64Array(this.#exports.memory.buffer);
    this.at = address / 8 + 1;
  }

  #listOperations(): Map<string, number> {
    this.#receive(this.#exports.call(0, 0));
    const names = this.text().split(" ");
    return new Map(names.map((name, number) => [name, number]));
  }
}
