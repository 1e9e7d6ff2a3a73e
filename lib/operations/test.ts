import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withDescriptions } from "../catalog/describe-providers.ts";
import { specOf } from "../catalog/kinds.ts";
import type { TestSettings } from "../host/test-setup.ts";
import { locateProvider } from "../install/locate.ts";
import { CairnError, codeOf } from "../model/errors.ts";
import { type Kind, PROVIDER_KINDS } from "../model/provider-kinds.ts";
import { forwardPrinting } from "../monitor/printing.ts";
import type { PackageSpec } from "../monitor/spec.ts";
import { startChild } from "../os/child.ts";
import { isCode } from "../os/imports.ts";
import { moduleOnDisk } from "../os/own-module.ts";
import { makePrivateDir } from "../os/private-dir.ts";
import { runtime } from "../os/runtime.ts";
import { maskedConfig, programConfig } from "../project/config.ts";
import { readConfigFile } from "../project/config-file.ts";
import type { Project } from "../project/project.ts";
import { findProject } from "./find-project.ts";
import { type CommonOptions, chosenStack } from "./workspace.ts";

const GRACE_MS = 2000;

/**
 * Runs the project's tests in Bun's test runner, with Cairn's imports. It opens no state and needs no key.
 * @throws `tests_failed`, or `unsupported` under Deno.
 */
export async function runTests(options: CommonOptions, args: string[]): Promise<void> {
  if (runtime === "deno") {
    const hint = "Run the tests with the cairn executable.";
    throw new CairnError({ code: "unsupported", message: "cairn test needs bun:test, which Deno does not have", hint });
  }
  const project = await findProject(options);
  const stack = chosenStack(options, project);
  // A test may set the keys that are missing.
  const config = programConfig({
    ...maskedConfig(project, readConfigFile(project, stack), options.config),
    problems: [],
  });
  const hcl =
    project.modules &&
    (await (await import("./hcl-setup.ts")).hclSetupOf({ project, stack, options }, { values: {}, problems: [] }));
  const packages = await Promise.all(
    Object.entries(project.providers).map(async ([pkg, { kind }]) => [
      pkg,
      await packageOf(project, pkg, kind, options),
    ]),
  );
  const settings: TestSettings = {
    project: project.name,
    stack,
    rootDirectory: project.root,
    ...config,
    hcl: hcl?.setup,
    packages: await withDescriptions(Object.fromEntries(packages), project.root),
  };

  await using directory = makePrivateDir();
  // The bundler drops an export that nothing reads, so the function is named through itself.
  const { url, setUpTests } = await import("../host/test-setup.ts");
  const setup = moduleOnDisk(url, directory.path);
  const preload = join(directory.path, "preload.mjs");
  writeFileSync(
    preload,
    `await (await import(${JSON.stringify(setup)})).${setUpTests.name}(JSON.parse(${JSON.stringify(JSON.stringify(settings))}));\n`,
  );
  options.stop.throwIfAborted();
  const child = startChild({
    command: process.execPath,
    // Each file gets its own copy of the program, and its own mocks.
    args: ["test", "--no-install", "--no-env-file", "--isolate", "--preload", preload, ...args],
    env: { ...process.env, BUN_BE_BUN: "1", DO_NOT_TRACK: "1" },
    cwd: project.root,
  });
  options.stop.addEventListener("abort", () => child.stop(GRACE_MS), { once: true });
  await forwardPrinting(child, options.emit);
  options.stop.throwIfAborted();
  if ((await child.exited).code !== 0)
    throw new CairnError({ code: "tests_failed", message: "the tests did not pass" });
}

/** Tests download nothing. A provider that a run would download is mocked, with the names that the project's code uses. */
async function packageOf(
  project: Project,
  pkg: string,
  kind: Kind,
  { emit, stop }: CommonOptions,
): Promise<PackageSpec> {
  const { generated, installedByRun } = PROVIDER_KINDS[kind];
  // Its module comes from npm, so the plugin need not be installed.
  if (!generated) return { kind: "pulumi" };
  try {
    return await specOf(pkg, await locateProvider(project, pkg, { install: false, emit, stop }));
  } catch (error) {
    if (!installedByRun || codeOf(error) !== "provider_missing") throw error;
    return { kind: "absent", names: [...new Set(exportLikeWords(project.root))] };
  }
}

function* exportLikeWords(directory: string): Generator<string> {
  for (const entry of readdirSync(directory, { withFileTypes: true })) {
    if (entry.name === "node_modules" || entry.name.startsWith(".") || entry.name.endsWith(".d.ts")) continue;
    const path = join(directory, entry.name);
    if (entry.isDirectory()) yield* exportLikeWords(path);
    else if (entry.isFile() && isCode(path))
      yield* readFileSync(path, "utf8").match(/\b(?:get)?[A-Z][A-Za-z\d]*\b/g) ?? [];
  }
}
