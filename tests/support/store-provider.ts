/**
 * A TypeScript provider, `store`, whose objects are files and directories under its `dir` setting. Its create
 * overwrites, and deleting a box deletes what is in it. Each change is a line of the file `calls`.
 */
const PROVIDER = `
  import * as fs from "node:fs";
  import { defineProvider } from "cairn/provider";
  let dir = "here";
  const log = (line) => fs.appendFileSync("calls", line + "\\n");
  const at = (id) => dir + "/" + id;
  const put = (verb, id, inputs) => {
    log(verb + " " + id);
    fs.writeFileSync(at(id), JSON.stringify(inputs));
    return { id, outs: inputs };
  };
  export default defineProvider({
    diffConfig: (olds, news) => ({ replaces: olds.zone === news.zone ? [] : ["zone"] }),
    configure(config) {
      if (config.password && fs.existsSync("logins-fail")) throw new Error("the login failed");
      dir = config.dir ?? dir;
      fs.mkdirSync(dir, { recursive: true });
    },
    resources: {
      Item: {
        diff: (_, olds, news) => ({
          changes: JSON.stringify(olds) !== JSON.stringify(news),
          replaces: olds.name === news.name ? [] : ["name"],
        }),
        create: (inputs) => put("create", inputs.name, inputs),
        update: (id, _, news) => put("update", id, news),
        read(id) {
          const props = fs.existsSync(at(id)) && JSON.parse(fs.readFileSync(at(id), "utf8"));
          return props ? { id, props, inputs: props } : undefined;
        },
        async delete(id) {
          log("delete " + id);
          fs.rmSync(at(id));
          if (fs.existsSync("deletes-hang")) await new Promise((wake) => setTimeout(wake, 600_000));
        },
      },
      Box: {
        diff: (_, olds, news) => ({ changes: olds.edition !== news.edition, replaces: olds.edition === news.edition ? [] : ["edition"] }),
        create(inputs) {
          const id = "box" + inputs.edition;
          log("create " + id);
          fs.mkdirSync(at(id));
          fs.writeFileSync("newest-box", id);
          return { id, outs: inputs };
        },
        delete: (id) => (log("delete " + id), fs.rmSync(at(id), { recursive: true })),
      },
      Content: {
        create: (inputs) => put("create", fs.readFileSync("newest-box", "utf8") + "/" + inputs.name, inputs),
        delete: (id) => (log("delete " + id), fs.rmSync(at(id))),
      },
    },
    functions: {
      list: () => ({ names: fs.readFileSync("names", "utf8").split(" ") }),
      token: () => ({ token: "token-" + crypto.randomUUID() }),
    },
  });
`;

/** The program's file, with `cairn`, `store` and the built-in resources in scope. */
export const storeProgram = (body) => ({
  "index.ts": `import * as cairn from "cairn"; import * as store from "cairn/providers/store";
    import { Command, File, readFileOutput } from "cairn/builtin";\n${body}`,
});

/** The files of a project that uses the provider. */
export const storeProject = (body) => ({
  "cairn.yaml": "name: test\nproviders:\n  store: { source: ./store.ts }\n",
  "store.ts": PROVIDER,
  calls: "",
  ...storeProgram(body),
});

/** The changes that the provider has made since this was last asked. */
export function takeCalls(project) {
  const calls = project.read("calls").split("\n").filter(Boolean);
  project.write({ calls: "" });
  return calls;
}
