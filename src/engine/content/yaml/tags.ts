/** YAML's core tags, such as `!!str`. A tagged value is rewritten as the untagged value that means the same. */
import { readBool, readInt, readNumber } from "../../syntax/scalars.js";
import type { Scalar } from "../nodes.js";

const PREFIX = "tag:yaml.org,2002:";

/** For each tag, how a text is written with no tag. The result is undefined if the text is not of that type. */
const SPELLINGS: Readonly<Record<string, (text: string) => string | undefined>> = {
  int: (text) => readInt(/^0(x[\da-f]+|o[0-7]+)$/i.test(text) ? String(Number(text)) : text)?.toString(),
  float: (text) =>
    readNumber(text)
      ?.toString()
      .replace(/^-?\d+$/, "$&.0"),
  bool: (text) => readBool(text)?.toString(),
  null: (text) => (/^(null|~|)$/i.test(text) ? "null" : undefined),
};

/** The tags that the parser must let through, beside the `!!str`, `!!seq` and `!!map` that it knows. */
export const SCALAR_TAGS = Object.keys(SPELLINGS).map((name) => ({
  tag: PREFIX + name,
  resolve: (text: string) => text,
}));

/** The short form of a tag, such as `!!int`. */
export function tagName(tag: string): string {
  return tag.replace(PREFIX, "!!");
}

/** `!!str 5` becomes `"5"`, and `!!float 5` becomes `5.0`. The result is undefined if the value does not fit its tag. */
export function applyTag(value: Scalar, tag: string): Scalar | undefined {
  if (tag === `${PREFIX}str`) return value.style === "plain" ? { ...value, style: "double" } : value;
  const text = SPELLINGS[tag.slice(PREFIX.length)]?.(value.text);
  return text === undefined ? undefined : { ...value, text, style: "plain" };
}
