// Walls, forces and emitters. The engine reads and changes each as a whole definition.
import { frozen, guardGetters, guardNames, SET_WHOLE, USE_POSITION } from "./assignments.js";
import type {
  AttractorDef,
  CoulombDef,
  DragDef,
  ElectricDef,
  EmitterDef,
  FluidDef,
  FormulaDef,
  GravitationDef,
  Harmonic,
  LennardJonesDef,
  MagneticDef,
  Pulse,
  WallDef,
  WindDef,
} from "./definitions.js";
import { CaromError, refuse } from "./errors.js";
import type { Handle, Kind } from "./handle.js";
import { Thing } from "./thing.js";
import {
  isObject,
  type Box,
  type BoxLike,
  type Color,
  type ColorLike,
  type Vec2,
  type Vec2Like,
} from "./values.js";
import { LiveVector } from "./vector.js";

/** What a field reads back as, in whichever form it was given. */
type ReadBack<T> = [Vec2Like] extends [T]
  ? Readonly<Vec2> | Extract<T, null>
  : [BoxLike] extends [T]
    ? Readonly<Box> | Extract<T, null>
    : [ColorLike] extends [T]
      ? Color | Extract<T, null>
      : [T] extends [readonly Harmonic[]]
        ? readonly Required<Harmonic<Vec2>>[]
        : T extends readonly (infer Item)[]
          ? readonly ReadBack<Item>[]
          : T extends Pulse
            ? Required<Pulse>
            : T;

/** A definition with every field, each in its plain form. What is unset is null. */
export type Complete<Def> = { [Key in keyof Def]-?: ReadBack<Exclude<Def[Key], undefined>> };

const STAYS = "cannot be changed; remove it and add another";

const alreadyEquipped = new Set<string>();

/** Every field of its definition is also a property. */
export class Fixture<Def> extends Thing {
  readonly #handle: Handle;
  readonly #operation: string;
  #definition: Readonly<Complete<Def>> | undefined;

  /** @internal */
  constructor(handle: Handle, kind: Kind, operation: string = kind) {
    super(handle, kind);
    this.#handle = handle;
    this.#operation = operation;
    if (!alreadyEquipped.has(operation)) equip(new.target.prototype, Object.keys(this.definition));
    alreadyEquipped.add(operation);
  }

  get definition(): Readonly<Complete<Def>> {
    // Asking the engine again is the way to the error for one that is gone.
    if (!this.exists) this.#definition = undefined;
    const reason = this.#operation === "wall" ? STAYS : SET_WHOLE;
    this.#definition ??= frozen(this.#handle.json(this.#operation) as Complete<Def>, "", reason);
    return this.#definition;
  }

  /** Changes several fields at once, and keeps the others. Null unsets one. */
  set(changes: Partial<Def>): this {
    if (!isObject(changes)) refuse("changes", "an object {...}", changes);
    const given = Object.entries(changes).filter(([, value]) => value !== undefined);
    if (this.#operation === "wall") {
      if (given.some(([key]) => key !== "surfaceSpeed")) throw new CaromError("wall", STAYS);
      for (const [, speed] of given) this.#handle.setNumber("wall.surfaceSpeed=", speed);
    } else {
      this.#handle.send({ ...this.definition, ...Object.fromEntries(given) });
      this.#handle.call(`${this.#operation}=`);
    }
    this.#definition = undefined;
    return this;
  }
}

guardGetters(Fixture.prototype, { definition: "call set" });

/** Gives a class its properties. Their names come from the engine, with its first object. */
function equip(prototype: object, fields: string[]): void {
  guardGetters(prototype);
  if (fields.includes("position")) guardNames(prototype, USE_POSITION);
  for (const field of fields) {
    Object.defineProperty(prototype, field, {
      get(this: Fixture<Record<string, unknown>>) {
        const read = () => this.definition[field] as unknown;
        const value = read();
        if (field !== "position" && field !== "velocity") return value;
        return new LiveVector(field, read as () => Vec2, (next) => this.set({ [field]: next }));
      },
      set(this: Fixture<Record<string, unknown>>, value: unknown) {
        this.set({ [field]: value ?? null });
      },
    });
  }
}

type Live = "position" | "velocity";
type Fields<Def> = Omit<Complete<Def>, Live> & Record<Live & keyof Def, LiveVector>;

type Equipped<Instance> = new (handle: unknown, kind: string, operation?: string) => Instance;

/** `Fixture`, as the compiler should see it once it has its properties. */
function equipped<Def, Instance = Fixture<Def> & Fields<Def>>(): Equipped<Instance> {
  return Fixture as never;
}

type WallFields = Readonly<Omit<Complete<WallDef>, "surfaceSpeed">> & {
  surfaceSpeed: number;
} & Pick<Fixture<WallDef>, "definition">;

/** Only its `surfaceSpeed` can be changed. */
export class Wall extends equipped<WallDef, Thing & WallFields>() {}

/** Changes act on the bodies to come, and keep the beat. */
export class Emitter extends equipped<EmitterDef>() {
  /** How many bodies it has made. */
  get emitted(): number {
    return Thing.identify(this)[0].call("emitter.emitted");
  }
}

export class Drag extends equipped<DragDef>() {
  get type() {
    return "drag" as const;
  }
}

export class Fluid extends equipped<FluidDef>() {
  get type() {
    return "fluid" as const;
  }
}

export class Wind extends equipped<WindDef>() {
  get type() {
    return "wind" as const;
  }
}

export class Attractor extends equipped<AttractorDef>() {
  get type() {
    return "attractor" as const;
  }
}

export class Gravitation extends equipped<GravitationDef>() {
  get type() {
    return "gravitation" as const;
  }
}

export class Electric extends equipped<ElectricDef>() {
  get type() {
    return "electric" as const;
  }
}

export class Magnetic extends equipped<MagneticDef>() {
  get type() {
    return "magnetic" as const;
  }
}

export class Coulomb extends equipped<CoulombDef>() {
  get type() {
    return "coulomb" as const;
  }
}

export class LennardJones extends equipped<LennardJonesDef>() {
  get type() {
    return "lennard_jones" as const;
  }
}

export class Formula extends equipped<FormulaDef>() {
  get type() {
    return "formula" as const;
  }
}

export type Force =
  | Drag
  | Fluid
  | Wind
  | Attractor
  | Gravitation
  | Electric
  | Magnetic
  | Coulomb
  | LennardJones
  | Formula;
export type ForceType = Force["type"];

/** @internal */
export function makeForce(handle: Handle): Force {
  const Class = [
    Drag,
    Fluid,
    Wind,
    Attractor,
    Gravitation,
    Electric,
    Magnetic,
    Coulomb,
    LennardJones,
    Formula,
  ][handle.call("force.type")];
  return new Class(handle, "force", Class.prototype.type);
}
