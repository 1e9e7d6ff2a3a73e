import { isPattern } from "../model/address.ts";
import { shortType } from "../model/urn.ts";
import type { Value } from "../model/value.ts";
import { listResources, type ShownResource, showResources } from "../operations/state-view.ts";
import type { Command } from "./command.ts";
import { nameOf } from "./names.ts";
import { counted, oneLine, paint, table } from "./text.ts";
import { valueLines } from "./value-text.ts";

const LONGEST_ID = 60;

export const ls: Command<{ addresses?: string[]; all?: boolean; urns?: boolean }> = {
  arguments: { "[addresses...]": "only these resources" },
  options: [
    { flags: "--all", help: "also list the stack itself and default provider instances" },
    { flags: "--urns", help: "print one URN a line" },
  ],
  examples: ["cairn state ls", "cairn state ls 'random.Password::*' --json"],
  async run({ input: { addresses = [], all = false, urns }, common, ui }) {
    const { resources, interrupted } = await listResources(common, { addresses, all });
    if (interrupted > 0) ui.note(`Not listed: ${counted(interrupted, "interrupted create")}. See \`cairn recover\`.`);
    else if (resources.length === 0 && !ui.json) ui.note("The stack records no resources.");
    const text = (): string => {
      if (urns || resources.length === 0) return resources.map(({ urn }) => oneLine(urn)).join("\n");
      const rows = resources.map(({ type, name, id, status }) => [
        shortType(type),
        name,
        id.length > LONGEST_ID ? `${id.slice(0, LONGEST_ID - 1)}…` : id,
        status ?? "",
      ]);
      return table(rows, ["TYPE", "NAME", "ID", resources.some(({ status }) => status) ? "STATUS" : ""]);
    };
    return { json: resources, text };
  },
};

export const show: Command<{ address: string; showSecrets?: boolean }> = {
  details: "With --json it prints one object, or for an address with *, an array.",
  arguments: { "<address>": "a name, type::name or URN" },
  options: [{ flags: "--show-secrets", help: "print secrets" }],
  examples: ["cairn state show db", "cairn state show random.Password::db --json --show-secrets"],
  async run({ input: { address, showSecrets = false }, common }) {
    const resources = await showResources(common, address, showSecrets);
    return {
      json: isPattern(address) ? resources : resources[0],
      text: () => resources.map(resourceText).join("\n\n"),
      reveal: showSecrets,
    };
  },
};

function resourceText({ name, ...fields }: ShownResource): string {
  const lines = Object.entries(fields)
    .filter(([, value]) => value && (typeof value !== "object" || Object.keys(value).length > 0))
    .flatMap(([key, value]) => valueLines(`${key}: `, JSON.parse(JSON.stringify(value)) as Value, true));
  return [paint("bold", nameOf(fields.urn)), ...lines.map((line) => `  ${line}`)].join("\n");
}
