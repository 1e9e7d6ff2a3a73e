import { type ProgramText, printProgram } from "../migrate/print-program.ts";
import { identical } from "../model/equality.ts";
import { getKey, secret } from "../model/value.ts";
import { setConfig } from "../project/config-edit.ts";
import { editConfig } from "./project-files.ts";
import type { Session } from "./session.ts";
import type { Workspace } from "./workspace.ts";

/**
 * Prints a program for adopted resources, and encrypts the secrets that it reads in the stack's config. A key that
 * holds the same secret already is used again; one that holds anything else is left alone. In a bundle they go
 * to the site's config.
 */
export async function printAndStoreSecrets(
  workspace: Workspace,
  { config, keyring }: Session,
  text: ProgramText,
): Promise<{ code: string; keys: string[] }> {
  const { project } = workspace;
  const prefix = `${project.name}:`;
  const first = printProgram(text);
  const clashes = first.secrets.some(({ key, value }) => {
    const present = getKey(config.values, prefix + key);
    return present !== undefined && !identical(present, secret(value));
  });
  const taken = Object.keys(config.values).flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []));
  const { code, secrets } = clashes ? printProgram({ ...text, takenConfigKeys: taken }) : first;
  if (secrets.length > 0) {
    const changes = secrets.map(({ key, value }) => ({ key: prefix + key, path: [], value, secret: true }));
    await editConfig(workspace, (file) => setConfig(project, file, changes, { keyring, env: process.env }));
  }
  return { code, keys: secrets.map(({ key }) => key) };
}
