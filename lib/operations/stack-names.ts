// A stack with no state is made on first use. These checks keep a changed name from passing for a new stack.
import { relative } from "node:path";
import { CairnError } from "../model/errors.ts";
import { namesIn } from "../os/paths.ts";
import { nameFault } from "../project/project.ts";
import { lastProject, otherPlace } from "../state/last-seen.ts";
import { readEncrypted } from "../state/load.ts";
import { forwardOf } from "../state/rename.ts";
import { nameOfStep } from "../state/store.ts";
import { stackContext, type Workspace } from "./workspace.ts";

/**
 * Reads `STACK` or `PROJECT/STACK`.
 * @throws `invalid_stack_name`
 */
export function parseStackName(workspace: Workspace, text: string): { project: string; stack: string } {
  const cut = text.indexOf("/");
  const [project, stack] = [cut < 0 ? workspace.project.name : text.slice(0, cut), text.slice(cut + 1)];
  const fault = nameFault("project", project) ?? nameFault("stack", stack);
  if (fault)
    throw new CairnError({ code: "invalid_stack_name", message: fault, hint: "Write STACK or PROJECT/STACK." });
  return { project: project === workspace.project.name ? project : project.normalize(), stack: stack.normalize() };
}

/**
 * For a stack that has no state. It warns if the project seems to have had another name or backend.
 * @throws `no_stack` if the stack was renamed.
 */
export async function checkNewStack(workspace: Workspace): Promise<void> {
  const { project, stack } = workspace;
  const context = stackContext(workspace);
  const to = await forwardOf(context);
  if (to !== undefined) {
    const next = parseStackName(workspace, to);
    const use = next.project === project.name ? "Use it" : `Name the project ${next.project}, and use it`;
    throw new CairnError({
      code: "no_stack",
      message: `the stack ${project.name}/${stack} was renamed to ${to}`,
      hint: `${use} with -s ${next.stack}. \`cairn stack new ${stack}\` starts a new stack under the old name.`,
    });
  }
  const elsewhere = otherPlace(context);
  if (elsewhere !== undefined) {
    context.warn(
      `${project.name}/${stack} has no state in ${context.backend.label}, so everything is planned anew, but this directory has deployed it with the state at ${elsewhere}. ` +
        "Check the backend, or bring the state along with `cairn stack copy`",
    );
  }
  const former = await formerProject(workspace);
  if (former === undefined) return;
  context.warn(
    `${project.name}/${stack} has no state, so everything is planned anew, but this directory has deployed ${former}/${stack}. ` +
      `If the project was renamed, run \`cairn stack rename ${project.name}/${stack} --from ${former}/${stack}\` first`,
  );
}

/** Another project whose stack of this name records resources, and was deployed from this directory. */
export async function formerProject(workspace: Workspace): Promise<string | undefined> {
  const { project, backend } = workspace;
  if (project.flavor === "file") return undefined;
  const isOwn = !backend.shared && !relative(project.root, backend.label).startsWith("..");
  const beside = isOwn ? namesIn(backend.label).map(nameOfStep) : [];
  for (const name of new Set([lastProject(stackContext(workspace)), ...beside])) {
    if (name === undefined || name === project.name) continue;
    const encrypted = await readEncrypted(stackContext(workspace, { project: name })).catch(() => undefined);
    if (encrypted?.snapshot?.header.history[0].resources || encrypted?.records.length) return name;
  }
  return undefined;
}
