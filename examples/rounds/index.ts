// One file for each host that a command lists. The list is known only once the command has run,
// so the first plan says that it can't see past the callback, and `up` plans the files in a second round.
import * as cairn from "cairn";
import { Command, File } from "cairn/builtin";

const count = new cairn.Config().getNumber("hosts") ?? 3;
const inventory = new Command("inventory", { create: `seq -f host-%g ${count}` });

export const files = inventory.stdout.apply((listing) =>
  listing
    .split("\n")
    .filter((host) => host !== "")
    .map((host) => new File(host, { path: `out/${host}.conf`, content: `name = ${host}\n` }).path),
);
