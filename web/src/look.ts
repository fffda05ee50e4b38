import { checked } from "./assignments.js";
import { Body } from "./body.js";
import type { Core } from "./core.js";
import { CaromError, refuse } from "./errors.js";
import type { Overlays, Theme, Trails } from "./scene.js";
import { Thing } from "./thing.js";
import { isObject, type Box, type Color } from "./values.js";

/** As the engine reads and writes it. */
interface PlainLook {
  title: string;
  background: Color | null;
  view: Box | null;
  overlays: Overlays;
  theme: Theme;
  strobe: number;
  trails: { seconds: number; bodies: number[] };
}

/**
 * What a scene says about its picture. The engine checks each change, of a whole value or of a part,
 * as it would in a scene. The values are kept here, since drawing reads them often.
 * @internal
 */
export class Look {
  title!: string;
  background!: Color | null;
  view!: Box | null;
  overlays!: Overlays;
  theme!: Theme;
  strobe!: number;
  trails!: Trails;

  readonly #core: Core;

  constructor(core: Core, plain = core.handle.json("scene") as PlainLook) {
    this.#core = core;
    for (const key of ["title", "background", "view", "overlays", "theme", "strobe"] as const) {
      this.#keep(key, plain[key]);
    }
    const { seconds, bodies } = plain.trails;
    this.setTrails({ seconds, bodies: bodies.map((id) => core.rosters.body.get(id)) });
  }

  get plain(): PlainLook {
    const { title, background, theme, strobe } = this;
    const [view, overlays] = [this.view && { ...this.view }, { ...this.overlays }];
    const bodies = this.trails.bodies.map((body) => Thing.identify(body)[0].id);
    const trails = { seconds: this.trails.seconds, bodies };
    return { title, background, view, overlays, theme, strobe, trails };
  }

  set(key: Exclude<keyof PlainLook, "trails">, value: unknown): void {
    this.#keep(key, this.#check(key, value));
  }

  setTrails(value: unknown): void {
    const given = isObject(value) ? value : { seconds: value };
    if (given.seconds === undefined) throw new CaromError("trails.seconds", "is missing");
    const trails = checked<Trails>({ seconds: 0, bodies: [] }, (key, part) =>
      key === "bodies" ? this.#bodyList(part ?? []) : this.#checkPart("trails", {}, key, part),
    );
    this.trails = Object.assign(trails, { bodies: [] }, given);
  }

  #keep(key: keyof PlainLook, value: unknown): void {
    const kept = isObject(value)
      ? checked(value, (name, part) => this.#checkPart(key, value, name, part))
      : value;
    Object.assign(this, { [key]: kept });
  }

  /** Returns the value in its plain form. */
  #check(key: keyof PlainLook, value: unknown): unknown {
    return (this.#core.handle.send({ [key]: value ?? null }).json("checkLook") as PlainLook)[key];
  }

  #checkPart(key: keyof PlainLook, whole: object, name: string, part: unknown): unknown {
    return (this.#check(key, { ...whole, [name]: part ?? null }) as Record<string, unknown>)[name];
  }

  #bodyList(given: unknown): Body[] {
    if (!Array.isArray(given)) refuse("trails.bodies", "a list [...]", given);
    const list = checked<Body[]>([], (key, item) =>
      key === "length" ? item : this.#body(`trails.bodies[${key}]`, item),
    );
    for (const item of given) list.push(item as Body);
    return list;
  }

  #body(field: string, given: unknown): Body {
    const body = typeof given === "string" ? this.#core.world.findBody(given) : given;
    if (!(body instanceof Body)) refuse(field, "a body or the name of one", given);
    this.#core.checkOwn(field, body);
    return body;
  }
}
