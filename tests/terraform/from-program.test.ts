import { expect, test } from "bun:test";
import { REFERENCE_SIG, SIG, secret } from "../../lib/model/value.ts";
import { fromProgram } from "../../lib/terraform/from-program.ts";
import { shapeOfFields } from "../../lib/terraform/shape.ts";
import { toProgram } from "../../lib/terraform/to-program.ts";
import { attribute, block, ID } from "./fake-provider.ts";

const fromPort = attribute("from_port", "number", { required: true });
const shape = shapeOfFields([
  ID,
  attribute("name", "string"),
  attribute("enabled", "bool"),
  attribute("tags", ["map", "string"]),
  attribute("routes", ["set", ["object", { cidr_block: "string", is_local: "bool" }]]),
  attribute("document", "dynamic"),
  block("rule", "list", [fromPort]),
  block("versioning", "list", [fromPort], { maxItems: 1 }),
]);

function faults(value) {
  try {
    fromProgram(shape, value);
  } catch (error) {
    return error.problems.map(({ message, hint }) => (hint ? `${message}. ${hint}` : message));
  }
}

test("attributes are camelCase, the keys of maps stay, and a lone block is an object", () => {
  const inputs = {
    tags: { cost_center: "x" },
    routes: [{ cidrBlock: "a" }],
    rule: { fromPort: 1 },
    versioning: [{ fromPort: 2 }],
  };
  const value = fromProgram(shape, inputs);
  expect(value).toMatchObject({ routes: [{ cidr_block: "a", is_local: null }], rule: [{ from_port: 1 }] });
  expect(toProgram(shape, value)).toEqual({ ...inputs, rule: [{ fromPort: 1 }], versioning: { fromPort: 2 } });
});

test("strings, numbers and booleans convert as they do in Terraform", () => {
  const value = fromProgram(shape, {
    name: 1e-7,
    enabled: "false",
    tags: { a: true },
    rule: { fromPort: secret("80") },
  });
  expect(value).toMatchObject({ name: "0.0000001", enabled: false, tags: { a: "true" }, rule: [{ from_port: 80 }] });
});

test.each([
  [{ nmae: "a" }, 'nmae is not a known property. Did you mean "name"?'],
  [{ rule: [{ from_port: 1 }] }, 'rule[0].from_port is not a known property. Did you mean "fromPort"?'],
  [{ rule: [{ fromPort: 1, x: 1 }] }, "rule[0].x is not a known property. The properties are fromPort."],
  [{ rule: [{ fromPort: 1 }, {}] }, "rule[1].fromPort is required"],
  [{ rule: [null] }, "rule[0] must be an object, not null"],
  [{ rule: { fromPort: secret("eighty") } }, "rule.fromPort must be a number, not a string"],
  [{ rule: { fromPort: Number.NaN } }, "rule.fromPort must be a number, not NaN"],
  [{ versioning: [{ fromPort: 1 }, { fromPort: 2 }] }, "versioning must have at most 1 item"],
  [{ versioning: true }, "versioning must be an object, not a boolean"],
  [{ tags: { "a.b": [] } }, 'tags["a.b"] must be a string, not a list'],
  [{ enabled: "yes" }, "enabled must be true or false, not a string"],
  [{ id: "mine" }, "id is set by the provider, and cannot be given"],
  [
    { name: { [SIG]: REFERENCE_SIG, urn: "u" } },
    "name must be a string, not a resource. Pass one of its outputs, such as its id.",
  ],
])("%j is refused with its path", (value, message) => expect(faults(value)).toEqual([message]));

test("faults are reported together, and endless nesting is one of them", () => {
  const document = JSON.parse(`${"[".repeat(500)}${"]".repeat(500)}`);
  expect(faults({ name: [], document })).toEqual([
    expect.stringMatching(/^name/),
    expect.stringMatching(/more than 100 deep$/),
  ]);
});

test("a string that was cut inside a character is refused, since the provider would get another one", () => {
  const half = "😀".slice(0, 1);
  expect(faults({ name: half, tags: { [half]: "😀" }, document: [half] })).toEqual([
    expect.stringMatching(/^name is not valid Unicode/),
    expect.stringMatching(/^tags has a key that is not valid Unicode/),
    expect.stringMatching(/^document\[0\] is not valid Unicode/),
  ]);
});
