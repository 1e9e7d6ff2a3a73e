/** Finding a project's own `@pulumi/pulumi`, and the `node` to run it. */
import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { CairnError } from "../model/errors.ts";

/** The directory of the `@pulumi/pulumi` that a program file would import. */
export function findInstalledSdk(main: string): string | undefined {
  for (let directory = resolve(main); ; directory = dirname(directory)) {
    const sdk = join(directory, "node_modules", "@pulumi", "pulumi");
    if (existsSync(join(sdk, "package.json"))) return realpathSync(sdk);
    if (directory === dirname(directory)) return undefined;
  }
}

/** @throws `sdk_missing` */
export function requireInstalledSdk(main: string): string {
  const sdk = findInstalledSdk(main);
  if (sdk) return sdk;
  throw new CairnError({
    code: "sdk_missing",
    message: "the project has no @pulumi/pulumi in node_modules",
    hint: "Install the project's packages, or use --sdk embedded for the SDK inside Cairn.",
  });
}

/** @throws `node_missing`, saying that `user` needs it. */
export function requireNode(user: string, hint: string): string {
  const directories = (process.env.PATH ?? "").split(delimiter).filter((directory) => directory !== "");
  const node = directories.map((directory) => resolve(directory, "node")).find(isNode);
  if (node) return node;
  throw new CairnError({
    code: "node_missing",
    message: `${user} needs node, which is not on PATH`,
    hint,
  });
}

function isNode(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    // Where there is no node, Deno puts a link to itself on PATH under that name.
    return statSync(path).isFile() && realpathSync(path) !== realpathSync(process.execPath);
  } catch {
    return false;
  }
}
