// Undoes what tools/bundle.js does to the engine's module.

/** The module, as base64. */
declare const PACKED_ENGINE: string;
/** In the classic script, the module of native/packing/unpack.cpp. Elsewhere deflate is enough. */
declare const UNPACKER: string;

interface Unpacker {
  memory: WebAssembly.Memory;
  input(): number;
  output(): number;
  run(): number;
}

/** @internal */
export async function unpackEngine(): Promise<BufferSource> {
  const packed = fromBase64(PACKED_ENGINE);
  if (!UNPACKER) return inflate(packed);

  const { instance } = await WebAssembly.instantiate(await inflate(fromBase64(UNPACKER)));
  const unpacker = instance.exports as unknown as Unpacker;
  const { buffer } = unpacker.memory;
  new Uint8Array(buffer).set(packed, unpacker.input());
  return new Uint8Array(buffer, unpacker.output(), unpacker.run());
}

function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

// Not through a Response, for which Node would load its whole HTTP client.
async function inflate(deflated: BlobPart): Promise<ArrayBuffer> {
  const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
  const reader = stream.getReader();
  const parts = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    parts.push(next.value);
  }
  return new Blob(parts).arrayBuffer();
}
