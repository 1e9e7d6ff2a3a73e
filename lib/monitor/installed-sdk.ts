/** Finding a project's own `@pulumi/pulumi`, and the `node` to run it. */
import { existsSync, realpathSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { CairnError } from "../model/errors.ts";
import { ancestors, isFile, mayExecute } from "../os/paths.ts";

/** The directory of the `@pulumi/pulumi` that a program file would import. */
export function findInstalledSdk(main: string): string | undefined {
  const places = ancestors(resolve(main)).map((directory) => join(directory, "node_modules", "@pulumi", "pulumi"));
  const sdk = places.find((place) => existsSync(join(place, "package.json")));
  return sdk && realpathSync(sdk);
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
  // Where there is no node, Deno puts a link to itself on PATH under that name.
  return isFile(path) && mayExecute(path) && realpathSync(path) !== realpathSync(process.execPath);
}
