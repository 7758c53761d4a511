/** A definition to checked rules: every name resolved, every formula typed, and the state laid out. */
import { child, keysAt, scalar } from "../../content/nodes.js";
import type { Checker } from "../../formula/check.js";
import type { Layout } from "../../formula/layout.js";
import type { Type } from "../../formula/types.js";
import { fold } from "../../problems/words.js";
import type { Block } from "./block.js";
import { Blocks } from "./blocks.js";
import { checkBots, type Preference } from "./bots.js";
import { type Command, checkCommands } from "./commands.js";
import type { Context } from "./context.js";
import { declareEnums } from "./declarations.js";
import { checkEndings, checkInvariants, type Ending, type Invariant } from "./endings.js";
import { declareEntities, fillRow } from "./entities.js";
import { declareFields } from "./fields.js";
import { Globals } from "./globals.js";
import { declareKinds, type TableInfo } from "./kinds.js";
import { warnOfLookalikes } from "./lookalikes.js";
import { checkUnique } from "./names.js";
import type { Rule } from "./rule-calls.js";
import { applySets, checkSets } from "./sets.js";
import { reportUnused } from "./unused.js";
import type { Variable } from "./variables.js";

/** One slot of the state. */
export interface StateSlot {
  readonly slot: number;
  readonly type: Type;
  /** A variable's name, or a field's. */
  readonly name: string;
  /** For a field, the key of its entity. */
  readonly owner?: string;
}

export interface Rulebook {
  readonly layout: Layout;
  /** Checks formulas from outside the game, such as a scenario's `expect`. */
  readonly checker: Checker;
  /** Everything that play can change. Fields that no effect assigns are not in it. */
  readonly state: readonly StateSlot[];
  readonly variables: readonly Variable[];
  readonly tables: readonly TableInfo[];
  readonly rules: readonly Rule[];
  readonly routines: readonly Block[];
  readonly commands: readonly Command[];
  readonly opening: Block;
  readonly invariants: readonly Invariant[];
  readonly endings: readonly Ending[];
  readonly bots: ReadonlyMap<string, readonly Preference[]>;
  /** `NAME.OUTCOME` by outcome id, for those of actions and routines. */
  readonly outcomeNames: ReadonlyArray<string | undefined>;
}

function layOut(layout: Layout, variables: readonly Variable[], tables: readonly TableInfo[]): StateSlot[] {
  const state: StateSlot[] = [];
  for (const variable of variables) {
    variable.slot = layout.place([variable.start]);
    state.push({ slot: variable.slot, type: variable.type, name: variable.name });
  }
  for (const { table, kinds, fields } of tables) {
    for (const field of fields.values()) {
      const { name, type } = field;
      field.base = layout.place(field.values);
      const owners = new Set<unknown>(kinds.filter((kind) => kind.fields.has(name)).map((kind) => kind.type));
      for (const [entity, owner] of field.changes ? table.keys.entries() : []) {
        if (owners.has(table.kindOf[entity])) state.push({ slot: field.base + entity, type, name, owner });
      }
    }
  }
  return state;
}

/** The result is whole only if no error was reported. */
export function checkRulebook(context: Context): Rulebook {
  const { root, layout, problems } = context;

  checkUnique(problems, { enum: keysAt(root, "enums"), kind: keysAt(root, "kinds") }, fold);
  declareEnums(context);
  declareKinds(context);
  const tables = [...context.tables.values()];
  const rows = declareEntities(context);
  for (const table of tables) declareFields(context, table);
  const soundRows = rows.filter((row) => fillRow(context, row));

  const globals = new Globals(context);
  const rules = globals.checkRules();
  const setters = checkSets(globals);
  const blocks = new Blocks(globals);
  const routines = blocks.checkRoutines();
  const commands = checkCommands(globals, blocks);
  const openingKey = root.entries.get("opening")?.key ?? scalar(root, "opening");
  const opening = blocks.check("opening", openingKey, child(root, "opening"), []);
  const invariants = checkInvariants(globals);
  const endings = checkEndings(globals, blocks.effects);
  const bots = checkBots(globals, commands);

  const variables = [...globals.variables.values()];
  const state = layOut(layout, variables, tables);
  applySets(context, setters, soundRows);
  reportUnused(context);
  if (!problems.failed) warnOfLookalikes(context);
  const { checker } = globals;
  const { outcomeNames } = blocks;
  return {
    layout,
    checker,
    state,
    variables,
    tables,
    rules,
    routines,
    commands,
    opening,
    invariants,
    endings,
    bots,
    outcomeNames,
  };
}
