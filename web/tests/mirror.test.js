// Reads the C++ headers, and fails when they gain something that JavaScript lacks.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { LIMITS, World } from "carom";
import ts from "typescript";

import { inRepository, readText } from "./helpers.js";

const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const header = (name) => readText(`include/carom/${name}`).replace(/\/\/.*/g, "");

const world = await World.create({ parameters: { g: 1 }, plots: ["kinetic"] });
const body = world.addDisc({ position: [100, 100] });
const owners = {
  BodyId: body,
  LinkId: world.addRod({ from: body, to: [0, 0] }),
  JointId: world.addHinge({ to: body }),
  WallId: world.addWall({ center: [400, 300], radius: 50 }),
  EmitterId: world.addEmitter(),
  ForceId: world.addDrag({}),
};

function hasSetter(object, name) {
  if (!object) return false;
  const { set } = Object.getOwnPropertyDescriptor(object, name) ?? {};
  return set ? set.name !== "refuseAssignment" : hasSetter(Object.getPrototypeOf(object), name);
}

test("every member of World has a counterpart", () => {
  const renamed = {
    contains: "exists",
    set_default_restitution: "restitution",
    set_default_friction: "friction",
    set_default_static_friction: "static_friction",
    set_default_rolling_resistance: "rolling_resistance",
  };
  const members = [...header("world.hpp").matchAll(/[\w>] ([a-z_]+)\((\w*)/g)];
  assert.ok(members.length > 150);

  const missing = members.filter(([, member, firstType]) => {
    if (member === "set_threads") return false; // WebAssembly has one.
    const owner = owners[firstType] ?? world;
    if (camelCase(renamed[member] ?? member) in owner) return false;
    // What C++ reads and sets as a whole definition, such as wind(id) and set_wind(id, def).
    const property = member.replace(/^set_/, "");
    if (hasSetter(owner, camelCase(property))) return false;
    return !("definition" in owner && camelCase(`add_${property}`) in world);
  });
  assert.deepEqual(
    missing.map(([text]) => text),
    [],
  );
});

/** The fields of each struct of the public headers, nested ones aside. */
const structs = new Map();
for (const name of readdirSync(inRepository("include/carom"))) {
  for (const [, struct, text] of header(name).matchAll(/^struct (\w+) \{\n(.*?)^\};/gms)) {
    const fields = [...text.matchAll(/^ {2}[\w:<>]+ (\w+)(?:\{.*\}| = .*);/gm)];
    structs.set(
      struct,
      fields.map(([, field]) => camelCase(field)),
    );
  }
}

test("every field of a public struct has a type", () => {
  const entry = inRepository("web/dist/types/index.d.ts");
  const program = ts.createProgram([entry], { types: [] });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(
    checker.getSymbolAtLocation(program.getSourceFile(entry)),
  );
  // These are an object of their own, a string, a list, or part of World and SceneOptions.
  const otherForms = ["Id", "Color", "Range", "Pin", "ClockDef"];
  assert.ok(structs.size > 30);

  for (const [struct, fields] of structs) {
    if (otherForms.includes(struct)) continue;
    const symbol = exported.find(({ name }) => name === struct);
    assert.ok(symbol, `there is no type ${struct}`);
    const keys = checker
      .getDeclaredTypeOfSymbol(symbol)
      .getProperties()
      .map(({ name }) => name);
    const isMadeByReading = (field) => struct === "Scene" && ["world", "warnings"].includes(field);
    assert.deepEqual(
      fields.filter((field) => !isMadeByReading(field) && !keys.includes(field)),
      [],
      struct,
    );
  }
});

test("every field of a struct that can be read back is", () => {
  const readBack = {
    WorldDef: world.settings,
    Energy: world.energy,
    Overlays: world.overlays,
    Units: world.units,
    Parameter: world.parameters.g,
    PlotDef: world.plots[0],
    WallDef: owners.WallId.definition,
    EmitterDef: owners.EmitterId.definition,
    DragDef: owners.ForceId.definition,
    FluidDef: world.addFluid({}).definition,
    WindDef: world.addWind({ velocity: [1, 0] }).definition,
    AttractorDef: world.addAttractor({ strength: 1 }).definition,
    GravitationDef: world.addGravitation().definition,
    ElectricDef: world.addElectric({ field: [1, 0] }).definition,
    MagneticDef: world.addMagnetic({ field: 1 }).definition,
    CoulombDef: world.addCoulomb().definition,
    LennardJonesDef: world.addLennardJones().definition,
    FormulaDef: world.addFormula({ potential: "x" }).definition,
  };
  for (const [struct, object] of Object.entries(readBack)) {
    assert.deepEqual(Object.keys(object).sort(), structs.get(struct).toSorted(), struct);
  }
});

test("a world has every field of a scene", () => {
  const renamed = { warnings: "sceneWarnings" };
  const missing = structs.get("Scene").filter((field) => !((renamed[field] ?? field) in world));
  assert.deepEqual(missing, ["world"]);
});

test("the limits are those of the header", () => {
  const constants = header("limits.hpp").matchAll(/constexpr \S+ kM(\w+) = ([^;]+);/g);
  const valueOf = (text) => {
    const power = /^std::size_t\{1\} << (\d+)U$/.exec(text)?.[1];
    return power ? 2 ** Number(power) : Number(text.replaceAll("'", ""));
  };
  const entries = Array.from(constants, ([, name, text]) => [`m${name}`, valueOf(text)]);
  assert.deepEqual(LIMITS, Object.fromEntries(entries));
});
