import { expect, test } from "bun:test";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageDeclarations } from "../../lib/schema/declarations.ts";
import { buildPackageIndex } from "../../lib/schema/package-index.ts";
import { directories } from "../support/project.ts";
import { tsc } from "../support/tsc.ts";

const directory = directories();
const CAIRN = `declare module "cairn" {
  type Input<T> = T;
  type Inputs = Record<string, unknown>;
  class Output<T> { value: T }
  class CustomResource { urn: string }
  class ProviderResource { urn: string }
  interface ResourceOptions {}
  interface CustomResourceOptions {}
}`;

test("a resource may have the name of a helper type of the declarations", async () => {
  const names = ["in", "maybe", "four_digits", "numeric", "text", "dynamic", "other"];
  const types = new Map(names.map((name) => [`x_${name}`, []]));
  const outline = { config: [], resources: types, dataSources: [], ephemerals: types, functions: new Map() };
  const fields = ["string", "number", "dynamic"].map((type) => ({ name: type, key: type, type, optional: true }));
  const read = (name) => ({ name, version: 0, fields });
  const schema = { config: () => read("provider"), resource: read, ephemeral: read };
  const files = {
    "cairn.d.ts": CAIRN,
    "x.d.ts": packageDeclarations(buildPackageIndex("x", outline), schema),
    "index.ts": `import { Dynamic, ephemeral, Text } from "./x.js";
      const text: Text = new Text("a", { string: "s", number: 1 });
      const read: Dynamic = Dynamic.get("b", "id", { dynamic: [text.string.value] });
      const opened: ephemeral.Text = new ephemeral.Text("c", { string: "s", dynamic: read });
      new ephemeral.Other("d");
      opened.number.value?.toFixed();`,
    "tsconfig.json": JSON.stringify({ compilerOptions: { strict: true, noEmit: true, types: [], lib: ["es2022"] } }),
  };
  const dir = directory();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, name), text);
  expect(await tsc({ dir })).toMatchObject({ errors: [], code: 0 });
});
