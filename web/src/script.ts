// The classic script, whose exports become the global `Carom`.
export * from "./index.js";
export { install } from "./p5/index.js";
