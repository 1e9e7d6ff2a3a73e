import { text } from "node:stream/consumers";
import { CairnError, codeOf } from "../model/errors.ts";
import { startChild } from "../os/child.ts";
import { type GitSource, redacted } from "./module-source.ts";

/** The files are as they were committed, whatever this machine's settings, so that their hash is the same everywhere. */
const SETTINGS = ["core.autocrlf=false", "core.eol=lf", "core.symlinks=true", "core.hooksPath=/dev/null"];
/** A hook that runs Cairn has these set to its own repository. */
const OWN_REPOSITORY = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|COMMON_DIR|PREFIX)$/;

async function git(
  dir: string,
  args: string[],
  stop: AbortSignal | undefined,
): Promise<{ output: string; fault?: string }> {
  stop?.throwIfAborted();
  const inherited = Object.entries(process.env).filter(([name]) => !OWN_REPOSITORY.test(name));
  const env = { ...Object.fromEntries(inherited), GIT_TERMINAL_PROMPT: "0" };
  const child = startChild({
    command: "git",
    args: [...SETTINGS.flatMap((each) => ["-c", each]), ...args],
    cwd: dir,
    env,
  });
  const kill = (): void => void child.stop(0);
  stop?.addEventListener("abort", kill);
  const [{ code }, output, errors] = await Promise.all([child.exited, text(child.stdout), text(child.stderr)]);
  stop?.removeEventListener("abort", kill);
  stop?.throwIfAborted();
  return { output: output.trim(), fault: code === 0 ? undefined : errors.trim().replace(/(?<=\/\/)[^/\s]*@/g, "") };
}

/**
 * Checks a revision out into an empty directory, with its submodules, and gives its commit.
 * @throws `download_failed`
 */
export async function checkOut(
  { remote, ref }: GitSource,
  dir: string,
  stop: AbortSignal | undefined,
): Promise<string> {
  const failure = (cause: string, hint?: string): CairnError =>
    new CairnError({ code: "download_failed", message: `cannot get ${redacted(remote)}: ${cause}`, hint });
  const must = async (...args: string[]): Promise<string> => {
    const { output, fault } = await git(dir, args, stop);
    if (fault !== undefined)
      throw failure(fault, "Git can't ask for a login here: use a credential helper or ssh-agent.");
    return output;
  };
  try {
    await must("init", "--quiet");
  } catch (error) {
    if (codeOf(error) !== "spawn_failed") throw error;
    throw failure(
      "git is not installed",
      'Install git, or run "cairn provider mirror DIR" where it is and set CAIRN_PLUGIN_PATH to DIR.',
    );
  }
  await must("remote", "add", "--", "origin", remote);
  let revision = "FETCH_HEAD";
  const wanted = ref ?? "HEAD";
  if ((await git(dir, ["fetch", "--quiet", "--depth=1", "origin", wanted], stop)).fault !== undefined) {
    // Not every server gives one commit alone, and none gives one by an abbreviation.
    await must(
      "fetch",
      "--quiet",
      "origin",
      ...(ref ? ["+refs/heads/*:refs/origin/*", "+refs/tags/*:refs/tags/*"] : ["HEAD"]),
    );
    const commitOf = async (name: string): Promise<string> =>
      (await git(dir, ["rev-parse", "--quiet", "--verify", `${name}^{commit}`], stop)).output;
    if (ref) revision = (await commitOf(ref)) || (await commitOf(`refs/origin/${ref}`));
    if (revision === "") throw failure(`it has no branch, tag or commit "${ref}"`);
  }
  await must("checkout", "--quiet", "--detach", revision);
  await must("submodule", "--quiet", "update", "--init", "--recursive");
  return must("rev-parse", "HEAD");
}
