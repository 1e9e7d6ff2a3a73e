import { shortType } from "../model/urn.ts";
import { adoptInterrupted, listInterrupted, retryInterrupted } from "../operations/recover.ts";
import { type Command, NEEDLESS_YES, usageError } from "./command.ts";
import { nameOf } from "./names.ts";
import { table } from "./text.ts";

const NEXT = `A run ended while these were being created, so their objects may exist. Look, and then:
  cairn recover --adopt ADDRESS ID   if one exists
  cairn recover --retry [ADDRESS…]   if not; the next up creates it`;

export const recover: Command<{ retry?: boolean; adopt?: boolean; address: string[] }> = {
  details: "With no option it lists the creates that a run began and never recorded the end of.",
  arguments: { "[address...]": "with --retry, the resources (default: all); with --adopt, one resource and its ID" },
  options: [
    { flags: "--retry", help: "the objects do not exist: let the next up create them", conflicts: ["adopt"] },
    { flags: "--adopt", help: "the object exists: record it under this ID" },
    NEEDLESS_YES,
  ],
  examples: ["cairn recover", "cairn recover --retry", "cairn recover --adopt db i-0a1b2c3d"],
  async run({ input: { retry, adopt, address }, common, ui }) {
    if (adopt) {
      const [resource, id, ...extra] = address;
      if (resource === undefined || id === undefined || extra.length > 0) throw usageError("--adopt takes ADDRESS ID");
      const adopted = await adoptInterrupted(common, resource, id);
      return { json: adopted, text: adopted.map(({ urn }) => `Adopted ${nameOf(urn)}.`).join("\n") };
    }
    if (!retry && address.length > 0) throw usageError("an address needs --retry or --adopt");
    const found = await (retry ? retryInterrupted(common, address) : listInterrupted(common));
    if (found.length === 0) return { json: found, text: "No create is interrupted." };
    if (retry) {
      const lines = found.map(({ urn }) => `The next up may create ${nameOf(urn)} again.`);
      return { json: found, text: lines.join("\n") };
    }
    if (!ui.json) ui.note(`${NEXT}\n\n`);
    const rows = found.map(({ name, type, urn }) => [name, shortType(type), urn]);
    return { json: found, text: table(rows, ["NAME", "TYPE", "URN"]) };
  },
};
