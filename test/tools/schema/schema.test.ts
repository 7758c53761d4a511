import { readdirSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { modSchemaOf } from "../../../scripts/mod-schema.js";
import { cli, read } from "../../helpers.js";

const schema = (name) => JSON.parse(read(`schemas/${name}.schema.json`));
const ajv = () => new Ajv({ allowUnionTypes: true, logger: false });
const yamlUnder = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".yaml"))
    .map((name) => `${folder}/${name}`);

test("the schema for mods is current (npm run schemas)", () => {
  expect(schema("mod")).toEqual(modSchemaOf(schema("game")));
});

test.each(readdirSync("content"))(
  "the schema of %s is current, is named by its files, and accepts them",
  async (game) => {
    expect(schema(game)).toEqual((await cli(["schema", game])).json());
    const validate = ajv().compile(schema(game));
    for (const file of yamlUnder(`content/${game}`)) {
      const up = file.includes("/mods/") ? "../../.." : "../..";
      expect(read(file).split("\n")[0]).toBe(`# yaml-language-server: $schema=${up}/schemas/${game}.schema.json`);
      expect([file, validate(parse(read(file))), validate.errors]).toEqual([file, true, null]);
    }
  },
);

test("the scenario schema accepts the shipped scenarios", () => {
  const validate = ajv()
    .addSchema(schema("mod"), "mod.schema.json")
    .addSchema(schema("game"), "game.schema.json")
    .compile(schema("scenario"));
  expect(yamlUnder("scenarios").filter((file) => !validate(parse(read(file))))).toEqual([]);
  expect(validate({ game: "x", given: { sate: {} } })).toBe(false);
});

test.each(["game", "mod", "scenario"])("every key in the %s schema has a description", (name) => {
  const bare = [];
  JSON.stringify(schema(name), (key, value) => {
    if (key === "properties") bare.push(...Object.keys(value).filter((one) => !value[one].description));
    return value;
  });
  expect(bare).toEqual([]);
});

describe("a game's schema knows its rows", () => {
  const validate = ajv().compile(schema("champions"));
  const WIZARD = { kind: "Wizard", skill: 3, necromancer: "no", speciality: "fog" };
  test.each([
    [true, { champions: { New: WIZARD, Neon: { skill: 4 }, Golum: null } }],
    [true, { champions: [{ ...WIZARD, name: "New", kind: "wizard", status: "DEAD" }], challenges: "more.csv" }],
    [false, { champions: { New: { ...WIZARD, weapon: "axe" } } }],
    [false, { champions: { New: { ...WIZARD, skill: 11 } } }],
    [false, { champions: { New: { ...WIZARD, necromancer: "maybe" } } }],
    [false, { champions: { New: { kind: "Wizard", skill: 3 } } }],
    [false, { champions: { New: { ...WIZARD, kind: "Wizzard" } } }],
    [false, { champions: { Neon: { talks: true } } }],
    [false, { challenges: { 1: { type: "Fihgt" } } }],
    [false, { chalenges: {} }],
  ])("%s for %j", (valid, data) => expect(validate({ data })).toBe(valid));

  test("a numbered table has no additionalProperties, which an editor would apply to its known rows too", () => {
    expect(schema("champions").properties.data.properties.challenges).not.toHaveProperty("additionalProperties");
    expect([2, 99].map((row) => validate({ data: { challenges: { [row]: { reward: 5 } } } }))).toEqual([true, false]);
  });
});
