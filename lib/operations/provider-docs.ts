import { locateProvider } from "../install/locate.ts";
import { CairnError } from "../model/errors.ts";
import { didYouMean } from "../model/suggest.ts";
import type { Project } from "../project/project.ts";
import { listMembers, type Member, type MemberHelp, memberHelp } from "../schema/provider-docs.ts";
import { loadSchema } from "../terraform/schema-cache.ts";
import { findProject, modulesOf } from "./find-project.ts";
import type { CommonOptions } from "./workspace.ts";

export type { Member, MemberHelp, PropertyHelp } from "../schema/provider-docs.ts";

type ProviderDocs = { provider: string; members: Member[] } | { provider: string; help: MemberHelp };

/** The help in a provider's schema. The topic is `random`, `random.Password`, a token, or `random_password`. */
export async function providerDocs(options: CommonOptions, topic: string): Promise<ProviderDocs> {
  const project = await findProject(options);
  const [first = "", second] = topic.split(".");
  // A provider of the same name comes first, unless the topic is `NAME.Module`.
  if (project.modules?.[first] && (second === "Module" || !project.providers[first])) {
    const tree = (await modulesOf(project, { ...options, install: true }))?.named.get(first);
    if (tree)
      return { provider: first, help: (await import("../editor/module-types.ts")).moduleHelp(first, tree.module) };
  }
  const pkg = packageIn(project, topic);
  const { path } = await locateProvider(project, pkg, { install: true, emit: options.emit, stop: options.stop });
  const schema = await loadSchema({ pkg, binary: path });
  if (topic === pkg) return { provider: pkg, members: listMembers(schema.index) };
  const member = topic.startsWith(`${pkg}.`) ? topic.slice(pkg.length + 1) : topic;
  return { provider: pkg, help: memberHelp(schema.index, schema, member) };
}

function packageIn(project: Project, topic: string): string {
  const [first = ""] = topic.split(/[.:]/, 1);
  const names = Object.keys(project.providers);
  const pkg = names.includes(first) ? first : (names.find((name) => first.startsWith(`${name}_`)) ?? first);
  const spec = project.providers[pkg];
  if (spec?.kind === "terraform") return pkg;
  if (!spec && pkg !== "builtin") {
    const hint = didYouMean(pkg, names) ?? "`cairn provider ls` lists them, and `cairn provider add` adds one.";
    throw new CairnError({
      code: "provider_missing",
      message: `the project has no provider ${JSON.stringify(pkg)}`,
      hint,
    });
  }
  const places = { typescript: spec?.source, pulumi: "its npm package", builtin: "the editor's types" };
  throw new CairnError({
    code: "no_schema",
    message: `${pkg} is not a Terraform provider, so it has no schema to print`,
    hint: `Its help is in ${places[spec?.kind ?? "builtin"]}.`,
  });
}
