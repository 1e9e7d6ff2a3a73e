/**
 * A Pulumi project's program and providers run in the directory of `main`. The exception is a stack that Cairn 0.1
 * deployed: its relative paths start in the project's root, and would name other objects from anywhere else. Every
 * other stack has `IN_MAIN` among the inputs of its own resource, which are the first thing that a run records.
 */
import { IN_MAIN, type StackState } from "../model/resource.ts";
import { STACK_TYPE } from "../model/urn.ts";
import type { StackConfig } from "../project/config.ts";
import type { Workspace } from "./workspace.ts";

const SETTING = "cairn:runInMain";

/** Takes the project's `workDir` away, if the stack is to stay in the root. */
export function keepWorkDir({ project, options }: Workspace, { resources }: StackState, config: StackConfig): void {
  if (!project.workDir) return;
  const follows = resources.some(({ type, inputs }) => type === STACK_TYPE && inputs[IN_MAIN] !== undefined);
  if (follows || String(config.values[SETTING]) === "true" || !resources.some(({ kind }) => kind === "managed")) return;
  const message =
    `this stack was deployed with relative paths that start in the project's root, so they still do. ` +
    `To start them in ${project.workDir}, as Pulumi does, set the config ${SETTING} to true`;
  options.emit({ event: "log", severity: "warning", message });
  project.workDir = undefined;
}
