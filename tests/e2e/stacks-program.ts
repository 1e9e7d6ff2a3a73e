/** A file for each name in the config value `files`, outputs of several shapes, and a password if `secret` is set. */
export const FILES = {
  "index.ts": `
    import * as cairn from "cairn";
    import { File, Password } from "cairn/builtin";
    const config = new cairn.Config();
    for (const name of (config.get("files") ?? "a").split(",")) new File(name, { path: cairn.getStack() + "/" + name, content: name });
    export const text = "it's $(two)\\nlines";
    export const list = [1, { a: null }];
    export const password = config.getBoolean("secret") ? new Password("password", {}).result : undefined;`,
};

export const errorOf = (project, line) => project.error(line.split(" "));
export const names = async (project, ...args) => (await project.json(args)).map(({ name }) => name);
