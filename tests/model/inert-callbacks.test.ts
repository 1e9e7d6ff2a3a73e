import { expect, test } from "bun:test";
import { declaresNothing } from "../../lib/model/inert-callbacks.ts";

const callback = (text) => Object.assign(() => {}, { toString: () => text });

test.each([
  "(x) => x.toUpperCase()",
  "x => x.items[0].name",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the text of a function
  "([host, port]) => `https://${host}:${port}/${prefix}`",
  '(ids) => ids.map((id) => id.split("/")[1]).filter(Boolean).join(",")',
  "(text) => JSON.stringify({ Resource: [text, other], n: text.length >= 2 ? (1 + 2) : 0 })",
  "function (url) { const { host } = new URL(url); if (host === base) return host; return String(url); }",
  '(x) => console.log("made", x)',
])("%s declares nothing", (text) => expect(declaresNothing(callback(text))).toBe(true));

test.each([
  '(x) => new File("a", x)',
  "(x) => make(x)",
  "(x) => make?.(x)",
  "(x) => helpers.join(x)",
  "(x) => x.attach()",
  "(x) => x.map(make)",
  "(x) => x.map(makers[0])",
  '(x) => x.replace("a", make)',
  "(x) => (0, lib.make)(x)",
  "(x) => makers[0](x)",
  "(x) => make /* why */ (x)",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the text of a function
  "(x) => tag`${x}`",
  "(x) => { seen = x; }",
  "(x) => list.push(x)",
  "(resolve) => resolve(1)",
  'async (x) => { await import("./more.ts"); }',
  "function () { [native code] }",
])("%s may declare something", (text) => expect(declaresNothing(callback(text))).toBe(false));
