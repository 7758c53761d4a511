/** The game's views and its state. */
import type { VNode } from "preact";
import { counted, printable } from "../../engine/problems/words.js";
import { NoticeText } from "../parts/notice.js";
import type { Board, Cell, StateTable, ViewPanel } from "../session/board.js";

function Value({ text, was, isHidden }: Cell): VNode {
  if (was === undefined) return <span class={isHidden ? "hidden-value" : undefined}>{text}</span>;
  return (
    <>
      <mark title={was ? `It was ${was}` : "It is new"}>{text}</mark>
      {!isHidden && was !== "" && was.length < 16 && <del>{was}</del>}
    </>
  );
}

function View({ name, lines, notice }: ViewPanel): VNode {
  return (
    <details open>
      <summary>{printable(name)}</summary>
      {notice && <NoticeText {...notice} />}
      <pre>{lines.flatMap(({ text, isChanged }) => [isChanged ? <mark>{text}</mark> : text, "\n"])}</pre>
    </details>
  );
}

function Rows({ name, fields, rows, more }: StateTable): VNode {
  return (
    <details open>
      <summary>State of {printable(name)}</summary>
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

function Variables({ variables }: Pick<Board, "variables">): VNode | null {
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

/** A long value, such as a grid, is shown after the views, because a view usually shows it better. */
function isShort({ cell }: Board["variables"][number]): boolean {
  return cell.text.length <= 48;
}

export function BoardPanel({ board: { views, variables, tables } }: { board: Board }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do
    <section class="board" aria-label="Views and state" tabIndex={0}>
      <Variables variables={variables.filter(isShort)} />
      {views.map((view) => (
        <View key={view.name} {...view} />
      ))}
      <Variables variables={variables.filter((one) => !isShort(one))} />
      {tables.map((table) => (
        <Rows key={table.name} {...table} />
      ))}
    </section>
  );
}
