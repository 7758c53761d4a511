/** Mistakes with a kind's rules, which make them wrong for only some of its rows. */
import { type Expression, literal, parametersOf, type Rule, readLocal } from "../../../engine/model/expression.js";
import { BOOL, isNumeric, TEXT } from "../../../engine/model/types.js";
import { type Alternative, MOST_ALTERNATIVES, type Surroundings } from "./change.js";
import { BINDS, formulaFor, textOf } from "./formula-text.js";
import { offer } from "./formulas.js";
import { fieldsOf } from "./names.js";
import { offBy } from "./operators.js";

/** The plain questions that could be asked of an entity and a rule's arguments. Words matter only to a constant rule. */
function questionsFor(where: Surroundings, rule: Rule, { at, is }: Expression): Alternative[] {
  return parametersOf(rule).flatMap((local) => {
    const kind = local.type;
    return (kind.is === "entity" ? fieldsOf(where, kind) : []).flatMap((field): Alternative[] => {
      const { type } = field;
      const name = local === rule.self ? field.name : `${local.name}.${field.name}`;
      const read: Expression = { is: "field", type, at, field, of: readLocal(local, at) };
      if (where.game.layout.addresses.has(field)) return [];
      if (type === BOOL)
        return [
          [name, read],
          [`not ${name}`, { is: "not", type, at, operand: read }],
        ];
      if (type.is !== "enum" || is !== "literal") return [];
      return [...type.words.keys()]
        .slice(0, MOST_ALTERNATIVES)
        .flatMap((word) =>
          (["==", "!="] as const).map(
            (operator): Alternative => [
              `${name} ${operator} ${formulaFor(word, type)}`,
              { is: "compare", type: BOOL, at, operator, left: read, right: literal(type, at, word) },
            ],
          ),
        );
    });
  });
}

/** A test that asks one thing too many. */
function addClauses(where: Surroundings, rule: Rule, body: Expression): void {
  const questions = questionsFor(where, rule, body).slice(0, 4 * MOST_ALTERNATIVES);
  const joined = questions.flatMap(([text, question]) =>
    (["and", "or"] as const).map(
      (is): Alternative => [
        `${textOf(body, BINDS[is])} ${is} ${text}`,
        { is, type: BOOL, at: body.at, operands: [body, question] },
      ],
    ),
  );
  offer(where, body, body.is === "literal" ? questions : joined, BINDS.any);
}

function wrongResult(body: Expression): Alternative | undefined {
  const { type, at } = body;
  if (isNumeric(type)) return offBy(body, 1)[0];
  if (type === BOOL) return [`not ${textOf(body, BINDS.not)}`, { is: "not", type, at, operand: body }];
  return type === TEXT ? ["'?'", literal(type, at, "?")] : undefined;
}

/** An heir that has a rule of its own, where it should inherit one. */
function replaceInherited(where: Surroundings, { name, self, kind }: Rule, body: Expression): void {
  const heir = where.game.model.tables.flatMap(({ kinds }) => kinds).find(({ type }) => type === kind);
  const wrong = wrongResult(body);
  if (!heir || !wrong || kind === self?.type) return;
  const [was, now] = [`inherits ${name}`, `${name}: ${wrong[0]}`];
  where.found(
    { at: heir.key, was, now, edits: [[body, wrong[1]]] },
    { ...where, part: `rule ${heir.type.name}.${name}` },
  );
}

export function changeKindRule(where: Surroundings, rule: Rule, body: Expression): void {
  if (body.type === BOOL) addClauses(where, rule, body);
  replaceInherited(where, rule, body);
}
