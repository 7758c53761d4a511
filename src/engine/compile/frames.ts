/**
 * Functions and calls that take little stack, however many names a game gives them. A chain of rules may be 100 long,
 * and each may have thousands of parameters or `let` names.
 */
import { type Code, type Fragment, joinCode, js, NO_CODE } from "./code.js";

/** The most arguments, and the most variables, that go on the stack for one call. */
const MOST_ON_STACK = 128;

/** What goes between a call's brackets. Too many arguments go as one list. */
export function argumentList(args: readonly Code[]): Code {
  return args.length > MOST_ON_STACK ? js`[${joinCode(args)}]` : joinCode(args);
}

/** The body must not count on a variable starting out undefined. */
export function functionDeclaration(
  name: Code,
  parameters: readonly Code[],
  variables: readonly Code[],
  body: Fragment,
): Code {
  const declare = (names: readonly Code[]): Code => (names.length > 0 ? js`var ${joinCode(names)};` : NO_CODE);
  const isPacked = parameters.length > MOST_ON_STACK;
  if (!isPacked && variables.length <= MOST_ON_STACK) {
    return js`function ${name}(${joinCode(parameters)}) { ${declare(variables)}\n${body}\n}`;
  }
  // Nothing can call itself, so the variables can live outside the function. It takes its arguments in either form.
  const unpack = parameters.map((parameter, i) => js`${parameter} = all[${i}];`);
  return js`const ${name} = (() => { ${declare([...parameters, ...variables])}
return function () { const all = ${isPacked} && arguments.length === 1 ? arguments[0] : arguments;
${unpack}\n${body}\n}; })();`;
}
