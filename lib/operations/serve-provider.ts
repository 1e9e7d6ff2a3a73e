import { existsSync } from "node:fs";
import { parse, resolve } from "node:path";
import { withDescriptions } from "../catalog/describe-providers.ts";
import { CairnError } from "../model/errors.ts";
import { serveModule } from "../pulumi/serve.ts";
import type { CommonOptions } from "./workspace.ts";

interface ServeOptions extends CommonOptions {
  providerFile: string;
  /** The package's name. By default, the file's. */
  name?: string;
  /** The address of Pulumi's engine. */
  engine?: string;
  listening(port: number): void;
}

/**
 * Serves a TypeScript provider as a Pulumi plugin, until the first signal.
 * @throws `provider_missing`, what is wrong with the module, or `provider_crashed`
 */
export async function serveProvider(options: ServeOptions): Promise<void> {
  const { emit, stop } = options;
  const cwd = resolve(options.dir ?? ".");
  const file = resolve(cwd, options.providerFile);
  if (!existsSync(file)) throw new CairnError({ code: "provider_missing", message: `there is no file ${file}` });
  const pkg = options.name ?? parse(file).name;
  const packages = await withDescriptions({ [pkg]: { kind: "typescript", file } }, cwd);
  await using served = await serveModule({ pkg, file, cwd, emit, packages: async () => packages }, options.engine);
  const stopped = new Promise((wake) => stop.addEventListener("abort", wake));
  if (stop.aborted) return;
  options.listening(served.port);
  await Promise.race([stopped, served.failed()]);
}
