// The classic script, whose exports become the global `Carom`.
export * from "./index.js";
