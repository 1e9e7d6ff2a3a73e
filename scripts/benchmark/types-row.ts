import { join } from "node:path";
import { root } from "../compile.ts";
import { cairnCommand } from "./cairn.ts";
import { outputOf } from "./measure.ts";
import { expectCount, type Row, type Side } from "./row.ts";
import { BASE_ENV, providerDir, writeFiles } from "./workbench.ts";

const TSC = join(root, `node_modules/@typescript/typescript-${process.platform}-${process.arch}/lib/tsc`);

/** `declarations` names a file that `tsc` must have read. */
function typesSide(name: string, program: string, providers: Record<string, string>, declarations: string): Side {
  return {
    name,
    async prepare(dir) {
      writeFiles(dir, { "index.ts": program, "cairn.yaml": JSON.stringify({ name: "types", providers }) });
      await outputOf(cairnCommand(dir, {}, "init"));
      return {
        start: {
          command: { argv: [TSC, "--listFiles"], cwd: dir, env: BASE_ENV },
          check: ({ stdout }) => expectCount(`${declarations} was read`, Number(stdout.includes(declarations)), 1),
        },
      };
    },
  };
}

/** What the editor types of the largest provider cost. */
export const TYPES_ROW: Row = {
  id: "types",
  size: 1,
  title: () => "`tsc` on a program of one resource",
  phases: ["start"],
  needs: [providerDir("aws")],
  sides: () => [
    typesSide(
      "Cairn's built-ins",
      'import { Password } from "cairn/builtin";\nnew Password("p", { length: 8 });',
      {},
      "builtin",
    ),
    {
      ...typesSide(
        "Cairn's types for AWS",
        'import { S3Bucket } from "cairn/providers/aws";\nnew S3Bucket("site", { bucket: "site" });',
        { aws: "hashicorp/aws" },
        "providers/aws",
      ),
      targets: { start: { atMost: 1, orMore: 9, underBytes: 1.5e9 } },
    },
  ],
};
