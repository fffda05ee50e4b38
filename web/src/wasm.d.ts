/** The engine's module, which tools/bundle.js embeds. */
declare module "carom.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
