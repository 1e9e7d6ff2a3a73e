/** Finding a project's own `@pulumi/pulumi`, and the `node` to run it. */
import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { CairnError } from "../model/errors.ts";
import { ancestors } from "../os/paths.ts";
import { findOnPath } from "../os/search-path.ts";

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
  // Where there is no node, Deno puts a link to itself on PATH under that name.
  const node = findOnPath("node", (path) => realpathSync(path) !== realpathSync(process.execPath));
  if (node) return node;
  throw new CairnError({
    code: "node_missing",
    message: `${user} needs node, which is not on PATH`,
    hint,
  });
}
