/** Replaces a text in code that is not ours. If an upgrade has changed that code, the build must fail and say so. */
export function patched(code, pattern, replacement) {
  const result = code.replaceAll(pattern, replacement);
  if (result === code) throw new Error(`The build patches ${pattern}, which is no longer there.`);
  return result;
}
