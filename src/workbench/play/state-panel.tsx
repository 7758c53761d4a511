/** The workbench's State panel: every variable, and the fields that play can change. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { counted, printable } from "../../engine/problems/words.js";
import type { State, StateCell, StateTable } from "../session/state-view.js";
import { Folded } from "../table/panels.js";
import type { PlayProps } from "./play-props.js";

function Value({ text, was, isHidden }: StateCell): VNode {
  if (was === undefined) return <span class={isHidden ? "hidden-value" : undefined}>{text}</span>;
  return (
    <>
      <mark title={was ? `It was ${was}` : "It is new"}>{text}</mark>
      {!isHidden && was !== "" && was.length < 16 && <del>{was}</del>}
    </>
  );
}

function Rows({ name, fields, rows, more }: StateTable): VNode {
  return (
    <details open>
      <summary>{printable(name)}</summary>
      <table>
        <thead>
          <tr>
            <td />
            {fields.map((field) => (
              <th key={field} scope="col">
                {field}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ key, cells }) => (
            <tr key={key}>
              <th scope="row">{printable(key)}</th>
              {cells.map((cell, i) => (
                <td key={fields[i]}>
                  <Value {...cell} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {more > 0 && <p class="hint">... and {counted(more, "more row")}</p>}
    </details>
  );
}

function Variables({ variables }: Pick<State, "variables">): VNode | null {
  return variables.length === 0 ? null : (
    <dl>
      {variables.map(({ name, cell }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <Value {...cell} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Values({ session, playing }: PlayProps): VNode | null {
  const [shown, setShown] = useState<{ state?: State; viewer: string }>();
  const viewer = `${playing.record.viewer} ${playing.record.seesAll}`;
  useEffect(() => {
    void session.ask((service) => service.live.state()).then((state) => setShown({ state, viewer }));
  }, [session, playing]);
  // The values that another seat saw must not stay on show until the worker answers.
  if (!shown?.state || shown.viewer !== viewer) return null;
  return (
    <>
      <Variables variables={shown.state.variables} />
      {shown.state.tables.map((table) => (
        <Rows key={table.name} {...table} />
      ))}
    </>
  );
}

export function StatePanel(props: PlayProps): VNode {
  return (
    <Folded title="State" class="state" startsOpen={!props.playing.view.table.hasLayout}>
      <Values {...props} />
    </Folded>
  );
}
