/** A probe for the coverage of a game's data: each sort of row in each rule that takes one, and each number's range. */
import { compileGame } from "../../../engine/compile/program.js";
import type { Expression, Local } from "../../../engine/model/expression.js";
import { storedAt } from "../../../engine/model/facts.js";
import { isNumeric, kindOf, rowOf, type Value } from "../../../engine/model/types.js";
import { allNodes } from "../../../engine/model/walk.js";
import type { CompiledGame } from "../../../engine/play/compiled-game.js";
import type { Site } from "../../../engine/runtime/probe.js";
import type { Plan } from "../fuzzer/plan.js";
import { PlanRunner } from "../fuzzer/plan-runner.js";

/** Something that was seen at a site. Of the points on one `scale`, only the least and the greatest are of interest. */
export interface DataPoint {
  readonly site: Site;
  readonly step: number;
  readonly scale?: { readonly name: string; readonly value: number; readonly isConstant: boolean };
}

export class DataProbe {
  step = 0;
  private readonly runner: PlanRunner;
  private readonly numbers: ReadonlySet<Expression>;
  private readonly siteNumbers: ReadonlyMap<Site, number>;
  private points = new Map<string, DataPoint>();

  constructor(private readonly game: CompiledGame) {
    const { model, layout } = game;
    this.numbers = new Set(
      allNodes(model).flatMap((node) =>
        (node.is === "field" || node.is === "variable") && isNumeric(node.type) ? [node] : [],
      ),
    );
    const program = compileGame(layout, "probed", { watched: this.numbers });
    this.siteNumbers = new Map(program.sites.map((site, i) => [site, i]));
    this.runner = new PlanRunner(game, program);
  }

  /** Each point has a key that is the same in every game. A plan with an edited start gives no points. */
  pointsIn(plan: Plan): ReadonlyMap<string, DataPoint> {
    this.points = new Map();
    this.step = 0;
    if (plan.start.size === 0) this.runner.record(plan, this);
    return this.points;
  }

  start(): void {
    this.points.clear();
  }

  leave(site: Site, result: Value | undefined): void {
    const { is, expression, locals = [] } = site;
    const number = this.siteNumbers.get(site);
    if ((expression?.is === "field" || expression?.is === "variable") && this.numbers.has(expression)) {
      const stored = storedAt(expression);
      const isConstant = !this.game.layout.addresses.has(stored);
      const name = isConstant ? String(number) : stored.name;
      this.note(`${name}=${result}`, site, { name, value: Number(result), isConstant });
    } else if (is === "call" || ((is === "kind rule" || is === "rule") && typeof result === "boolean")) {
      const sorts = locals.map((local) => this.sortIn(local)).join(" ");
      if (sorts.trim() !== "") this.note(`${number} ${result} ${sorts}`, site);
    }
  }

  private note(key: string, site: Site, scale?: DataPoint["scale"]): void {
    if (!this.points.has(key)) this.points.set(key, { site, step: this.step, scale });
  }

  /** Rows are of one sort if they agree on their kind, and on each bool and enum that never changes. */
  private sortIn({ id, type }: Local): string {
    const { model, layout } = this.game;
    const value = Number(this.runner.engine.state.locals[id]);
    if (type.is === "enum") return String(value);
    if (type.is !== "entity") return "";
    const { table } = type;
    const fields = [...(model.tables.find((one) => one.table === table)?.fields.values() ?? [])];
    const marks = fields.filter((field) => ["bool", "enum"].includes(field.type.is) && !layout.addresses.has(field));
    return [kindOf(table, value)?.name, ...marks.map((field) => layout.column(field)[rowOf(table, value)])].join();
  }
}
