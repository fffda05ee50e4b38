// A scene as the fragment of an address, which browsers never send to a server.

const PREFIX = "scene=";
/** Of the text. A short link can unpack to a thousand times its length. */
const MOST_BYTES = 1 << 20;
const TOO_LONG = "A link holds at most 1 MB of scene, and this one has more.";
const DAMAGED =
  "This link is damaged, so its scene cannot be read. It may have been cut short as it was copied.";

export const holdsScene = (fragment: string) => fragment.startsWith(PREFIX);

export async function pack(text: string): Promise<string> {
  const plain = new Blob([text]);
  if (plain.size > MOST_BYTES) throw new Error(TOO_LONG);
  // This format ends in a checksum, so a damaged link is never taken for a different scene.
  const packed = new Response(plain.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(fragment: string): Promise<string> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) output.error();
      else output.enqueue(chunk);
    },
  });
  try {
    const base64 = fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const packed = new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
    const plain = packed.stream().pipeThrough(new DecompressionStream("deflate"));
    return await new Response(plain.pipeThrough(limit)).text();
  } catch (cause) {
    throw new Error(size > MOST_BYTES ? TOO_LONG : DAMAGED, { cause });
  }
}
