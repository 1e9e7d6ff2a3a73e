import type { Goal } from "../model/goal.ts";
import type { PropertyPath } from "../model/path.ts";
import { PROVIDER_KINDS } from "../model/provider-kinds.ts";
import type { ProviderOrigin } from "../model/resource.ts";
import { isProviderType, packageOf, parseUrn, type Urn } from "../model/urn.ts";
import { isReference, isUnknown, type PropertyMap, someValue, type Value } from "../model/value.ts";
import { camelWords, memberAccess, Names, propertyKey, stringLiteral } from "../schema/source-text.ts";
import { dependencyOrder } from "./order.ts";
import { printList, printObject, printValue, type ValueScope } from "./print-value.ts";

/** An input that is written as another resource's output, in place of its value. */
export interface Link {
  path: PropertyPath;
  urn: Urn;
  output: string;
}

/** A resource to declare. A reference to one that is not printed with it, such as the stack, is left out. */
export interface Declaration
  extends Pick<Goal, "urn" | "inputs" | "parent" | "provider" | "protect" | "retainOnDelete" | "deleteBeforeReplace"> {
  /** A `component` is a plain group of its children. */
  kind?: "managed" | "provider" | "component";
  dependencies?: Urn[];
  links?: Link[];
  /** Printed above it, each as a comment. */
  notes?: string[];
}

export interface ProgramText {
  resources: Declaration[];
  /** Where each package's provider comes from, which decides how it is imported. */
  kindOf(pkg: string): ProviderOrigin["kind"];
  /** Provider instances that the program has already. Each is referred to by its name. */
  declaredElsewhere?: Urn[];
  /** The stack's outputs. */
  outputs?: PropertyMap;
  /** Links for `outputs`: each path starts with the output's name. */
  outputLinks?: Link[];
  /** What to import the SDK as. The default is `cairn`. */
  sdk?: "cairn" | "@pulumi/pulumi";
  /** Keys of the project's own config, without their namespace, that secrets must not take. */
  takenConfigKeys?: Iterable<string>;
}

/** A secret that the program reads from the project's config. */
interface ConfigSecret {
  /** Without the project's namespace, as `config set --secret` takes it. */
  key: string;
  /** The plain text: a string as it is, anything else as JSON. */
  value: string;
}

/** A TypeScript program that declares the resources, each after those that it needs. It holds no secret. */
export function printProgram(program: ProgramText): { code: string; secrets: ConfigSecret[] } {
  const printer = new Printer(program);
  return { code: printer.print(), secrets: printer.secrets };
}

function needsOf(resource: Declaration): Urn[] {
  const needs = [resource.parent, resource.provider].filter((urn) => urn !== undefined);
  someValue(resource.inputs, (value) => {
    if (isReference(value)) needs.push(value.urn);
    return false;
  });
  return needs.concat(resource.dependencies ?? [], resource.links?.map((link) => link.urn) ?? []);
}

const LONG_LIST = 8;
const SECRET_READERS: Record<string, string> = { string: "", number: "Number", boolean: "Boolean" };

class Printer {
  readonly secrets: ConfigSecret[] = [];
  readonly #program: ProgramText;
  readonly #sdk: string;
  readonly #names: Names;
  readonly #configKeys: Names;
  /** Namespaces, by module. */
  readonly #imports = new Map<string, string>();
  /** The resources declared so far that something refers to. */
  readonly #variables = new Map<Urn, string>();
  readonly #lists = new Map<Urn[], string>();
  readonly #statements: string[] = [];
  #readsConfig = false;

  constructor(program: ProgramText) {
    this.#program = program;
    this.#sdk = program.sdk === "@pulumi/pulumi" ? "pulumi" : "cairn";
    this.#names = new Names([this.#sdk, "config"]);
    this.#configKeys = new Names(program.takenConfigKeys);
    for (const urn of new Set(program.declaredElsewhere)) {
      const { name } = parseUrn(urn);
      const variable = this.#names.take(camelWords(name), camelWords(`${name} provider`), "provider");
      this.#variables.set(urn, variable);
      this.#statements.push(`// ${variable} is the program's provider instance ${stringLiteral(name)}.`);
    }
  }

  print(): string {
    const { resources, outputs = {}, outputLinks = [] } = this.#program;
    const byUrn = new Map(resources.map((resource) => [resource.urn, resource]));
    const used = new Set([...resources.flatMap(needsOf), ...outputLinks.map((link) => link.urn)]);
    // Imports choose their names first, then outputs, so that neither is renamed for a variable's sake.
    for (const resource of resources) this.#constructorOf(resource);
    const exported = Object.keys(outputs).map((key) => ({
      key,
      name: this.#names.take(key, camelWords(`${key} output`)),
    }));
    const ordered = dependencyOrder(resources, (resource) => needsOf(resource).flatMap((urn) => byUrn.get(urn) ?? []));
    for (const resource of ordered) {
      const comments = (resource.notes ?? []).map((note) => `// ${note.replace(/\s+/g, " ")}.\n`);
      this.#statements.push(comments.join("") + this.#declare(resource, used.has(resource.urn)));
    }
    const scope = this.#scope("output", outputLinks);
    const exports = exported.map(({ key, name }) => {
      const declaration = `const ${name} = ${printValue(outputs[key] ?? null, scope, [key])};`;
      if (name === key) return `export ${declaration}`;
      return `${declaration}\nexport { ${name} as ${key === "__proto__" ? key : propertyKey(key)} };`;
    });
    const config = this.#readsConfig ? `const config = new ${this.#useSdk()}.Config();` : "";
    const imports = [...this.#imports]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([module, name]) => `import * as ${name} from ${stringLiteral(module)};`);
    return [imports.join("\n"), config, ...this.#statements, exports.join("\n")]
      .filter((part) => part !== "")
      .map((part) => `${part}\n`)
      .join("\n");
  }

  #declare(resource: Declaration, used: boolean): string {
    const { type, name } = parseUrn(resource.urn);
    const label = camelWords(name).slice(0, 48);
    const noun = isProviderType(type) ? `${packageOf(type)} provider` : type.slice(type.lastIndexOf(":") + 1);
    const fullLabel = camelWords(/^[a-z]/.test(label) ? `${label} ${noun}` : `${noun} ${label}`);
    const args = [stringLiteral(name), printValue(resource.inputs, this.#scope(fullLabel, resource.links ?? []))];
    if (resource.kind === "component") args.unshift(stringLiteral(type));
    const options = this.#options(resource, label);
    if (options.length > 0) args.push(printObject(options));
    const expression = `new ${this.#constructorOf(resource)}(${args.join(", ")});`;
    if (!used) return expression;
    const variable = this.#names.take(fullLabel);
    this.#variables.set(resource.urn, variable);
    return `const ${variable} = ${expression}`;
  }

  #options(resource: Declaration, label: string): [string, string][] {
    const options: [string, string][] = [];
    for (const key of ["parent", "provider"] as const) {
      const variable = this.#variables.get(resource[key] ?? "");
      if (variable) options.push([key, variable]);
    }
    const dependsOn = this.#dependsOn(resource, label);
    if (dependsOn !== undefined) options.push(["dependsOn", dependsOn]);
    if (resource.protect) options.push(["protect", "true"]);
    if (resource.retainOnDelete) options.push(["retainOnDelete", "true"]);
    if (resource.deleteBeforeReplace !== undefined) {
      options.push(["deleteBeforeReplace", String(resource.deleteBeforeReplace)]);
    }
    return options;
  }

  /** A long list is named once, since every instance of a counted resource may depend on all those of another. */
  #dependsOn({ dependencies = [], links = [] }: Declaration, label: string): string | undefined {
    const variables = (urns: Urn[]): string[] => urns.flatMap((urn) => this.#variables.get(urn) ?? []);
    if (dependencies.length > LONG_LIST) {
      let name = this.#lists.get(dependencies);
      if (name === undefined) {
        name = this.#names.take(camelWords(`needs of ${label}`));
        this.#lists.set(dependencies, name);
        this.#statements.push(`const ${name} = ${printList(variables(dependencies))};`);
      }
      return name;
    }
    const others = variables(dependencies.filter((urn) => !links.some((link) => link.urn === urn)));
    return others.length > 0 ? printList(others) : undefined;
  }

  #constructorOf(resource: Declaration): string {
    if (resource.kind === "component") return `${this.#useSdk()}.ComponentResource`;
    const { type } = parseUrn(resource.urn);
    const pkg = packageOf(type);
    const kind = this.#program.kindOf(pkg);
    const module = PROVIDER_KINDS[kind].module(pkg);
    const namespace =
      this.#imports.get(module) ?? this.#names.take(camelWords(pkg), camelWords(`${pkg} provider`), "provider");
    this.#imports.set(module, namespace);
    return namespace + classPath(type).map(memberAccess).join("");
  }

  #useSdk(): string {
    this.#imports.set(this.#program.sdk ?? "cairn", this.#sdk);
    return this.#sdk;
  }

  #scope(label: string, links: Link[]): ValueScope {
    const byPath = new Map(links.map((link) => [JSON.stringify(link.path), link]));
    return {
      sdk: () => this.#useSdk(),
      resource: (urn) => this.#variables.get(urn),
      secret: (value, path) => this.#readSecret(camelWords([label, ...path].join(" ")), value),
      link: (path) => {
        const link = byPath.size > 0 ? byPath.get(JSON.stringify(path)) : undefined;
        const variable = link && this.#variables.get(link.urn);
        return variable && variable + memberAccess(link.output);
      },
    };
  }

  #readSecret(label: string, value: Value): string {
    const key = this.#configKeys.take(label);
    this.#readsConfig = true;
    // The user sets one that is not known.
    if (!isUnknown(value)) this.secrets.push({ key, value: typeof value === "string" ? value : JSON.stringify(value) });
    return `config.requireSecret${SECRET_READERS[typeof value] ?? "Object"}(${stringLiteral(key)})`;
  }
}

/** Where a type's class is in its package: `aws:s3/bucket:Bucket` is at `s3.Bucket`, `k8s:apps/v1:Job` at `apps.v1.Job`. */
function classPath(type: string): string[] {
  if (isProviderType(type)) return ["Provider"];
  const [, module = "", name = ""] = type.split(":");
  const folders = module.split("/");
  if (folders[0] === "index" || module === "") return [name];
  if (folders.length > 1 && folders.at(-1)?.toLowerCase() === name.toLowerCase()) folders.pop();
  return [...folders.map((folder) => folder.split(".", 1)[0] as string), name];
}
