import type { Member, MemberHelp, PropertyHelp } from "../operations/provider-docs.ts";
import { type Command, success } from "./command.ts";
import { indented, paint, table } from "./text.ts";

const WIDTH = 100;

export const docs: Command<{ topic: string }> = {
  details: "It reads the installed provider's schema, so it needs no network.",
  arguments: { "<topic>": "a provider, one of its classes or functions, or a property of one" },
  examples: [
    "cairn provider docs random",
    "cairn provider docs random.Password",
    "cairn provider docs aws.SecurityGroup.ingress",
  ],
  async run({ input, common }) {
    const { providerDocs } = await import("../operations/provider-docs.ts");
    const found = await providerDocs(common, input.topic);
    return {
      json: success(found),
      text: () => ("help" in found ? page(found.help) : list(found.provider, found.members)),
    };
  },
};

function list(pkg: string, members: Member[]): string {
  const rows = members.map(({ member, kind, name }) => [`${pkg}.${member}`, kind, name ?? ""]);
  return table(rows, ["NAME", "KIND", "IN TERRAFORM"]);
}

function page(help: MemberHelp): string {
  const facts = [help.kind, help.token, help.terraformName && `${help.terraformName} in Terraform`].filter(Boolean);
  const section = (title: string, properties: PropertyHelp[]): string[] =>
    properties.length === 0 ? [] : [paint("bold", title), ...properties.map((one) => property(one, help.name, 1)), ""];
  return [
    `${paint("bold", help.name)}  ${paint("dim", facts.join(", "))}`,
    "",
    ...about(help, WIDTH).flatMap((text) => [text, ""]),
    ...section("Inputs", help.inputs),
    ...section(help.inputs.length > 0 && help.kind !== "module" ? "More outputs" : "Outputs", help.outputs),
  ]
    .join("\n")
    .trimEnd();
}

function property(help: PropertyHelp, owner: string, depth: number): string {
  const path = `${owner}.${help.name}`;
  const marks = [help.required && "required", help.secret && "secret", help.writeOnly && "write-only"].filter(Boolean);
  const head = `${paint("bold", help.name)}: ${help.type}${marks.length > 0 ? ` (${marks.join(", ")})` : ""}`;
  const texts = [...about(help, WIDTH - 2 * depth - 4), ...(help.more ? [`See \`cairn provider docs ${path}\`.`] : [])];
  const inner = help.properties?.map((one) => property(one, path, depth + 1)) ?? [];
  return indented([head, ...texts.map((text) => indented(text, "    ")), ...inner].join("\n"), "  ");
}

function about({ description, deprecated }: Pick<MemberHelp, "description" | "deprecated">, width: number): string[] {
  const texts = [description, deprecated === undefined ? undefined : `Deprecated. ${deprecated}`.trim()];
  const longLine = new RegExp(`(?=.{${width + 1}})(.{1,${width}}) +`, "g");
  return texts.flatMap((text) => (text ? text.replace(longLine, "$1\n") : []));
}
