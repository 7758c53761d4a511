/** Mutates a kind's rules so that they are wrong for only some of its rows. */
import { type Expression, literal, parametersOf, type Rule, readLocal } from "../../../engine/model/expression.js";
import { BOOL, isNumeric, TEXT } from "../../../engine/model/types.js";
import { type Alternative, MOST_ALTERNATIVES, type MutationContext, offerEdit } from "./change.js";
import { formulaFor, PRECEDENCE, textOf } from "./formula-text.js";
import { offer } from "./formulas.js";
import { fieldsOf } from "./names.js";
import { offBy } from "./operators.js";

/** Lists simple conditions on the constant fields of a rule's entities. Enums are tried only in a constant rule. */
function conditionsFor(context: MutationContext, rule: Rule, { at, is }: Expression): Alternative[] {
  return parametersOf(rule).flatMap((local) => {
    const kind = local.type;
    return (kind.is === "entity" ? fieldsOf(context, kind) : []).flatMap((field): Alternative[] => {
      const { type } = field;
      const name = local === rule.self ? field.name : `${local.name}.${field.name}`;
      const read: Expression = { is: "field", type, at, field, of: readLocal(local, at) };
      if (context.game.layout.addresses.has(field)) return [];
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

/** Adds one condition too many to a test, so that `can_fight` might gain `and not flies`. */
function addClauses(context: MutationContext, rule: Rule, body: Expression): void {
  const conditions = conditionsFor(context, rule, body).slice(0, 4 * MOST_ALTERNATIVES);
  const joined = conditions.flatMap(([text, condition]) =>
    (["and", "or"] as const).map(
      (is): Alternative => [
        `${textOf(body, PRECEDENCE[is])} ${is} ${text}`,
        { is, type: BOOL, at: body.at, operands: [body, condition] },
      ],
    ),
  );
  offer(context, body, body.is === "literal" ? conditions : joined, PRECEDENCE.any);
}

function wrongResult(body: Expression): Alternative | undefined {
  const { type, at } = body;
  if (isNumeric(type)) return offBy(body, 1)[0];
  if (type === BOOL) return [`not ${textOf(body, PRECEDENCE.not)}`, { is: "not", type, at, operand: body }];
  return type === TEXT ? ["'?'", literal(type, at, "?")] : undefined;
}

/** Gives an heir a rule of its own, where it should inherit one. */
function replaceInherited(context: MutationContext, { name, self, kind }: Rule, body: Expression): void {
  const heir = context.game.model.tables.flatMap(({ kinds }) => kinds).find(({ type }) => type === kind);
  const wrong = wrongResult(body);
  if (!heir || !wrong || kind === self?.type) return;
  const inHeir = { ...context, part: `rule ${heir.type.name}.${name}` };
  offerEdit(inHeir, heir.key, `inherits ${name}`, `${name}: ${wrong[0]}`, [body, wrong[1]]);
}

export function changeKindRule(context: MutationContext, rule: Rule, body: Expression): void {
  if (body.type === BOOL) addClauses(context, rule, body);
  replaceInherited(context, rule, body);
}
