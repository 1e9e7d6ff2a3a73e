import { expect, test } from "bun:test";
import { yamlValue } from "../../lib/project/config-value.ts";
import { parseJson } from "../../lib/project/json.ts";
import { parseYaml } from "../../lib/project/yaml.ts";

const read = (name, text) =>
  name.endsWith(".json") ? parseJson(text, name) : yamlValue(parseYaml({ name, text }).root);
const CONFLICT = "<<<<<<< HEAD\n  a: 1\n=======\n  a: 2\n>>>>>>> main\n";

test.each([
  ["f.yaml", "config:\n_ a: 1\n", "2:1", "no-break space"],
  ["f.yaml", "config:\n  a: 1\n  __b: 2\n", "3:3", "no-break space"],
  ["f.yaml", "config:\n  a:_1\n", "2:5", "no-break space"],
  ["f.yaml", "list:\n  -_a\n", "2:4", "no-break space"],
  ["f.yaml", "a: |\n  text\nb:\n\u3000c: 1\n", "4:1", "U+3000"],
  ["f.yaml", `config:\n${CONFLICT}`, "2:1", "merge conflict"],
  ["f.json", '{\n__"a": 1}', "2:1", "no-break space"],
  ["f.json", `{\n${CONFLICT}}`, "2:1", "merge conflict"],
])("%s as %j is refused at %s for its %s", (name, text, place, cause) => {
  let problem = null;
  try {
    read(name, text.replaceAll("_", "\u00a0"));
  } catch (error) {
    [problem] = error.problems;
  }
  expect(problem).toMatchObject({ at: `${name}:${place}`, message: expect.stringContaining(cause) });
});

test("such spaces and markers stay text in values, quotes, blocks and comments", () => {
  const text = `a: 10_km\nb: note:_x\n"_c": "_"\nd: |\n  _x\n  <<<<<<< HEAD\n#_e\nf: [1_km]\n`.replaceAll(
    "_",
    "\u00a0",
  );
  expect(JSON.stringify(read("f.yaml", text)).replaceAll("\u00a0", "_")).toBe(
    JSON.stringify({ a: "10_km", b: "note:_x", _c: "_", d: "_x\n<<<<<<< HEAD\n", f: ["1_km"] }),
  );
});
