/** The text itself, its hex, and what of its base64 is the same wherever in a longer text it stands. */
function disguises(text) {
  const base64 = (shift) =>
    Buffer.from("x".repeat(shift) + text)
      .toString("base64")
      .slice(4, -4);
  return [text, Buffer.from(text).toString("hex"), base64(0), base64(1), base64(2)];
}

/** Where any of the planted texts stands, among pairs of a place and its content. */
export function leaksIn(seen, planted) {
  const leaks = seen.flatMap(([where, text]) =>
    planted.filter((item) => disguises(item).some((form) => text.includes(form))).map((item) => `${item} in ${where}`),
  );
  return [...new Set(leaks)];
}
