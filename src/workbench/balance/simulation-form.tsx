/** The form for `simulate`. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { printable } from "../../engine/problems/words.js";
import { SIMULATE_OPTIONS } from "../../tools/simulate/options.js";
import { Checkbox, Select, type SelectOptions, TextField } from "../parts/fields.js";
import type { SimulationRequest } from "../session/balance.js";
import type { GameFacts } from "../session/game-facts.js";
import type { Workspace } from "../state/workspace.js";

const QUESTIONS: SelectOptions = [
  ["plain", "How does the game go?"],
  ["edits", "What do my edits change?"],
  ["mod", "What does a mod change?"],
  ["sweep", "What does a number change?"],
  ["ban", "What is each row worth?"],
];

const START = {
  question: "plain",
  games: String(SIMULATE_OPTIONS.games.formDefault),
  moves: "",
  seed: SIMULATE_OPTIONS.seed.default,
  metric: "",
  track: "",
  mod: "",
  table: "",
};

const NO_SWEEP = { path: "", values: "" };

interface Props {
  readonly workspace: Workspace;
  readonly facts: GameFacts;
  readonly onSubmit: (request: SimulationRequest) => void;
}

/** Gives what was chosen, or the first choice if an edit has removed that. */
function among(chosen: string | undefined, choices: readonly string[]): string {
  return chosen !== undefined && choices.includes(chosen) ? chosen : choices[0];
}

const asChoices = (names: readonly string[]): SelectOptions => names.map((name) => [name, printable(name)]);

interface SweepProps {
  readonly facts: GameFacts;
  readonly sweeps: Array<typeof NO_SWEEP>;
  readonly onChange: (sweeps: Array<typeof NO_SWEEP>) => void;
}

/** There is a row for each number. Several make a grid. */
function SweepFields({ facts: { numbers }, sweeps, onChange }: SweepProps): VNode {
  const rows = sweeps.map((sweep, i) => {
    const now = numbers.find(({ path }) => path === sweep.path)?.value;
    const nth = i === 0 ? "" : ` ${i + 1}`;
    return (
      <div class="fields" key={i}>
        <TextField
          label={`Number${nth}`}
          flag="--sweep"
          value={sweep.path}
          onChange={(path) => onChange(sweeps.with(i, { ...sweep, path }))}
          isRequired
          offers={numbers.map(({ path }) => path)}
          placeholder={numbers[i]?.path}
        />
        <TextField
          label={`Values${nth}${now === undefined ? "" : ` (it is ${now})`}`}
          value={sweep.values}
          onChange={(values) => onChange(sweeps.with(i, { ...sweep, values }))}
          isRequired
          placeholder="100..900:200 or 1,2,5"
        />
      </div>
    );
  });
  return (
    <>
      {rows}
      <div class="hint">
        <button type="button" class="link" onClick={() => onChange([...sweeps, NO_SWEEP])}>
          Vary one more
        </button>
        {sweeps.length > 1 && " · "}
        {sweeps.length > 1 && (
          <button type="button" class="link" onClick={() => onChange(sweeps.slice(0, -1))}>
            Remove the last
          </button>
        )}
      </div>
    </>
  );
}

export function SimulationForm({ workspace: { session, edits, baseline }, facts, onSubmit }: Props): VNode {
  const [form, setForm] = useState(START);
  const [chosenBots, setBots] = useState<readonly string[]>([]);
  const [rotate, setRotate] = useState(SIMULATE_OPTIONS.rotate.formDefault);
  const [sweeps, setSweeps] = useState([NO_SWEEP]);
  const [keepsGames, setKeepsGames] = useState(false);
  const field = (key: keyof typeof START) => ({
    value: form[key],
    onChange: (value: string) => setForm({ ...form, [key]: value }),
  });
  const mods = session.outline.value?.mods ?? [];
  const before = baseline.value ?? edits.original;
  const isNew = !session.outline.value?.files.some((path) => before.has(path));
  const questions = QUESTIONS.filter(
    ([key]) => (key !== "mod" || mods.length > 0) && (key !== "ban" || facts.bannable.length > 0),
  );
  const question = among(
    form.question,
    questions.map(([key]) => key),
  );
  const mod = among(
    form.mod,
    mods.map(({ path }) => path),
  );
  const table = among(form.table, facts.bannable);
  const seats = facts.seatNames.length > 0 ? facts.seatNames.map((seat) => `Bot for ${seat}`) : ["Bot"];
  const bots = seats.map((_, seat) => among(chosenBots[seat], facts.bots));
  const areRivals = new Set(bots).size > 1;

  const startFromNow = (): void => {
    baseline.value = edits.files.peek();
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    const options = {
      games: Number(form.games),
      moves: form.moves === "" ? undefined : Number(form.moves),
      seed: form.seed,
      bot: areRivals ? bots : bots[0],
      rotate: areRivals && rotate,
      metric: form.metric.trim() === "" ? [] : [form.metric],
      track: form.track.trim() === "" ? [] : [form.track],
      ...(question === "sweep" && { sweep: sweeps.map(({ path, values }) => `${path}=${values}`) }),
      ...(question === "ban" && { ban: table }),
    };
    const versus = question === "edits" ? { before } : question === "mod" ? { mod } : undefined;
    onSubmit({ selection: session.selection.value, options, versus, keepsGames });
  };
  return (
    <form class="card balance-form" onSubmit={submit}>
      <div class="fields">
        <Select label="Question" {...field("question")} value={question} choices={questions} />
        {question === "mod" && (
          <Select
            label="Mod"
            {...field("mod")}
            value={mod}
            choices={mods.map(({ path, name }) => [path, printable(name)])}
          />
        )}
        {question === "ban" && (
          <Select
            label="Action or table"
            flag="--ban"
            {...field("table")}
            value={table}
            choices={asChoices(facts.bannable)}
          />
        )}
      </div>
      {question === "sweep" && <SweepFields facts={facts} sweeps={sweeps} onChange={setSweeps} />}
      {question === "edits" && (
        <div class="hint">
          {isNew
            ? "This game is new, so choose the rules to compare with, and then edit."
            : baseline.value
              ? "Compared with the rules that you chose, until the page is reloaded."
              : "Compared with the rules that the project came with."}{" "}
          <button type="button" class="link" onClick={startFromNow}>
            Compare with the rules as they are now
          </button>
        </div>
      )}
      <div class="fields">
        {seats.map((label, seat) => (
          <Select
            key={label}
            label={printable(label)}
            flag={seat === 0 ? "--bot" : undefined}
            value={bots[seat]}
            choices={asChoices(facts.bots)}
            onChange={(bot) => setBots(bots.with(seat, bot))}
          />
        ))}
        <TextField label="Games" flag="--games" {...field("games")} min={SIMULATE_OPTIONS.games.type.least} />
        <TextField
          label="Moves"
          flag="--moves"
          {...field("moves")}
          min={SIMULATE_OPTIONS.moves.type.least}
          placeholder="to the end"
          isRequired={false}
        />
      </div>
      {areRivals && (
        <Checkbox label="Let each bot play every seat" flag="--rotate" value={rotate} onChange={setRotate} />
      )}
      <details>
        <summary>More</summary>
        <div class="fields">
          <TextField label="Also measure" flag="--metric" {...field("metric")} placeholder="A formula" />
          <TextField label="After each move" flag="--track" {...field("track")} placeholder="A formula" />
          <TextField label="Seed" flag="--seed" {...field("seed")} isRequired />
        </div>
        <Checkbox label="Keep a row for each game" flag="--csv" value={keepsGames} onChange={setKeepsGames} />
      </details>
      <button type="submit" class="primary" disabled={question === "edits" && isNew}>
        Simulate
      </button>
    </form>
  );
}
