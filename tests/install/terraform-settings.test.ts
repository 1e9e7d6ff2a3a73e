import { afterAll, expect, test } from "bun:test";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { filesystemMirrors, storedToken } from "../../lib/install/terraform-settings.ts";
import { directories } from "../support/project.ts";

const directory = directories();
const saved = process.env.TF_CLI_CONFIG_FILE;
afterAll(() => {
  if (saved === undefined) delete process.env.TF_CLI_CONFIG_FILE;
  else process.env.TF_CLI_CONFIG_FILE = saved;
});

test("Terraform's CLI configuration is read once, however many lookups use it", () => {
  const file = join(directory(), "terraformrc");
  process.env.TF_CLI_CONFIG_FILE = file;
  const mirrorsOf = (pkg) => filesystemMirrors({ kind: "terraform", source: `acme/${pkg}`, pkg });
  writeFileSync(
    file,
    'credentials "example.com" { token = "t" }\nprovider_installation { filesystem_mirror { path = "/m" } }',
  );
  expect(mirrorsOf("a")).toEqual(["/m"]);
  writeFileSync(file, "");
  expect(mirrorsOf("b")).toEqual(["/m"]);
  expect(storedToken(new URL("https://example.com"))).toEqual({ token: "t", file });
});
