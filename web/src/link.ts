import { frozen, guardGetters, guardNames, SET_WHOLE } from "./assignments.js";
import type { LinkEndLike } from "./definitions.js";
import type { Handle } from "./handle.js";
import { Reply } from "./reply.js";
import type { LinkEnds } from "./reports.js";
import { Thing } from "./thing.js";
import type { Color, ColorLike, Groups, Segment, Vec2 } from "./values.js";

/** `readLinkTypes` gives places in this list. */
export const LINK_TYPES = Object.freeze(["spring", "rod", "rope"] as const);
export type LinkType = (typeof LINK_TYPES)[number];

/** A spring, a rod or a rope. Its properties may be changed between any two steps. */
export class Link extends Thing {
  readonly #handle: Handle;

  /** @internal */
  constructor(handle: Handle) {
    super(handle, "link");
    this.#handle = handle;
    if (this.exists) handle.name("link");
  }

  get type(): LinkType {
    return LINK_TYPES[this.#handle.call("link.type")];
  }

  /** A change keeps the rest length. */
  get ends(): Readonly<LinkEnds> {
    return frozen(this.#reply("link.ends").ends(), "ends", SET_WHOLE);
  }
  set ends(value: { from: LinkEndLike; to: LinkEndLike }) {
    const [points, from, to] = this.#handle.core.detachEnds(value);
    this.#handle.send(points).call("link.ends=", from, to);
  }

  /** Where its ends are. Across a wrapping edge, the second lies outside the area. */
  get segment(): Segment {
    return this.#reply("link.segment").segment();
  }

  /** The pulleys that a rope runs over. */
  get through(): readonly Readonly<Vec2>[] {
    const pulleys = this.#reply("link.through").all((reply) => reply.vector());
    return frozen(pulleys, "through");
  }

  /** Unique among links, unless empty. It can still be read once the link is gone. */
  get name(): string {
    return this.#handle.name("link");
  }
  set name(value: string) {
    this.#handle.rename("link", value);
  }

  /** How many links were made before this one. */
  get number(): number {
    return this.#handle.call("link.number");
  }

  get presentLength(): number {
    return this.#handle.call("link.presentLength");
  }

  /** A rod or rope is reeled in or out to it. */
  get restLength(): number {
    return this.#handle.call("link.restLength");
  }
  set restLength(value: number) {
    this.#handle.setNumber("link.restLength=", value);
  }

  /** The mean force over the last step, impulses included. It is negative for a push. */
  get tension(): number {
    return this.#handle.call("link.tension");
  }

  /** It breaks at any tension above this. With null, it never does. */
  get strength(): number | null {
    return this.#handle.json("link.strength") as number | null;
  }
  set strength(value: number | null) {
    this.#handle.setValue("link.strength=", value);
  }

  /** Whether bodies and walls meet the link itself. */
  get solid(): boolean {
    return this.#handle.flag("link.solid");
  }
  set solid(value: boolean) {
    this.#handle.setFlag("link.solid=", value);
  }

  /** Whether the two joined bodies collide. */
  get collides(): boolean {
    return this.#handle.flag("link.collides");
  }
  set collides(value: boolean) {
    this.#handle.setFlag("link.collides=", value);
  }

  get thickness(): number {
    return this.#handle.call("link.thickness");
  }
  set thickness(value: number) {
    this.#handle.setNumber("link.thickness=", value);
  }

  /** Null goes back to the world's default. */
  get restitution(): number {
    return this.#handle.call("link.restitution");
  }
  set restitution(value: number | null) {
    this.#handle.setValue("link.restitution=", value);
  }

  /** Null goes back to the world's default. */
  get friction(): number {
    return this.#handle.call("link.friction");
  }
  set friction(value: number | null) {
    this.#handle.setValue("link.friction=", value);
  }

  get color(): Color | null {
    return this.#handle.json("link.color") as Color | null;
  }
  set color(value: ColorLike | null) {
    this.#handle.setValue("link.color=", value);
  }

  /** From 0 to 31. */
  get group(): number {
    return this.#handle.call("link.group");
  }
  set group(value: number) {
    this.#handle.setValue("link.group=", value);
  }

  /** Two things pass through each other if either ignores the other's group. */
  get ignores(): Groups {
    return frozen(this.#handle.json("link.ignores"), "ignores", SET_WHOLE) as Groups;
  }
  set ignores(value: Groups) {
    this.#handle.setValue("link.ignores=", value);
  }

  /** For springs only: force for each length. */
  get stiffness(): number {
    return this.#handle.call("link.stiffness");
  }
  set stiffness(value: number) {
    this.#handle.setNumber("link.stiffness=", value);
  }

  /** For springs only: force for each speed. */
  get damping(): number {
    return this.#handle.call("link.damping");
  }
  set damping(value: number) {
    this.#handle.setNumber("link.damping=", value);
  }

  /** For springs only: the stiffness as hertz, by the masses of the moment. */
  get frequency(): number {
    return this.#handle.call("link.frequency");
  }
  set frequency(value: number) {
    this.#handle.setNumber("link.frequency=", value);
  }

  /** For springs only: the damping as a share of critical, by the masses of the moment. */
  get dampingRatio(): number {
    return this.#handle.call("link.dampingRatio");
  }
  set dampingRatio(value: number) {
    this.#handle.setNumber("link.dampingRatio=", value);
  }

  #reply(operation: string): Reply {
    return new Reply(this.#handle.core, this.#handle.numbers(operation));
  }
}

guardGetters(Link.prototype, {
  presentLength: "set restLength",
  segment: "set ends",
  through: "remove the rope and add another",
});
guardNames(Link.prototype, { length: "set restLength", from: "set ends", to: "set ends" });
