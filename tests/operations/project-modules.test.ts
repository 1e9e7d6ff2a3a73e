import { expect, test } from "bun:test";
import { findProject } from "../../lib/operations/find-project.ts";
import { projects } from "../support/project.ts";

const project = projects();

test("a provider that a module requires too keeps its limit on calls", async () => {
  const { dir } = project({
    "cairn.yaml": `name: test
providers:
  a: { source: acme/a, version: "< 3.0", parallel: 2 }
modules:
  site: ./site
`,
    "site/main.tf": 'terraform {\n required_providers {\n a = { source = "acme/a", version = ">= 1.0" }\n }\n}\n',
  });
  const { providers } = await findProject({ dir });
  expect(providers.a).toEqual({ kind: "terraform", source: "acme/a", version: "< 3.0, >= 1.0", parallel: 2 });
});
