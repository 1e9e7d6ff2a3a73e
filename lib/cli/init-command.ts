import { relative } from "node:path";
import { initProject } from "../operations/init.ts";
import { type Command, success } from "./command.ts";
import { oneLine } from "./text.ts";

export const init: Command<{ dir?: string; name?: string }> = {
  details: "It overwrites no file of yours. In a project that is already there, it writes the types for the editor.",
  arguments: { "[dir]": "where to start it; it is made if it is missing" },
  options: [{ flags: "--name <name>", help: "the project's name; by default, the directory's" }],
  examples: ["cairn init", "cairn init infra --name site"],
  async run({ input, common }) {
    const result = await initProject(common, input);
    const where = oneLine(relative(".", result.dir));
    const text = result.created
      ? `Started the project ${result.name}: ${result.files.toSorted().join(", ")}\n` +
        `Next${where && `, in ${where}`}: edit index.ts, then run "cairn up".`
      : `The project ${result.name} is already there. Its types for the editor are up to date.`;
    return { json: success(result), text };
  },
};
