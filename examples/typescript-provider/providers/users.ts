// A provider for a small account store: one JSON file for each user. A real one would call a service's API.
import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { defineProvider, isUnknown } from "cairn/provider";

interface UserArgs {
  login: string;
  email: string;
}

interface Account extends UserArgs {
  token: string;
}

let directory = "users";
const fileOf = (login: string): string => join(directory, `${login}.json`);

export default defineProvider({
  configure(config: { directory?: string }) {
    directory = config.directory ?? directory;
  },

  resources: {
    User: {
      secretOutputs: ["token"],

      check(_olds, news: UserArgs) {
        const valid = isUnknown(news.login) || /^[a-z]+$/.test(news.login ?? "");
        return { failures: valid ? [] : [{ property: "login", reason: "must be lower-case letters" }] };
      },

      diff(_id, olds: Account, news: UserArgs) {
        const replaces = olds.login === news.login ? [] : ["login"];
        return { changes: replaces.length > 0 || olds.email !== news.email, replaces, stables: ["login", "token"] };
      },

      async create(inputs: UserArgs) {
        const account: Account = { ...inputs, token: randomBytes(16).toString("hex") };
        await mkdir(directory, { recursive: true });
        await writeFile(fileOf(inputs.login), JSON.stringify(account), { flag: "wx", mode: 0o600 });
        return { id: inputs.login, outs: account };
      },

      async read(id) {
        if (!existsSync(fileOf(id))) return undefined;
        const account: Account = JSON.parse(await readFile(fileOf(id), "utf8"));
        return { id, props: account, inputs: { login: account.login, email: account.email } };
      },

      async update(id, olds: Account, news: UserArgs) {
        const account: Account = { ...olds, ...news };
        await writeFile(fileOf(id), JSON.stringify(account));
        return { outs: account };
      },

      async delete(id) {
        await rm(fileOf(id), { force: true });
      },
    },
  },

  functions: {
    lookup(args: { login: string }) {
      return { found: existsSync(fileOf(args.login)) };
    },
  },
});
