import * as cairn from "cairn";
import { Command, File } from "cairn/builtin";

const names = new cairn.Config().get("hosts") ?? "alpha beta";

// Only running this tells which hosts there are, so their files come in a second round.
const inventory = new Command("inventory", { create: 'echo "$HOSTS"', env: { HOSTS: names } });

export const files = inventory.stdout.apply((text) =>
  text
    .trim()
    .split(" ")
    .map((host) => new File(host, { path: `out/${host}.conf`, content: `host = ${host}\n` }).path),
);
