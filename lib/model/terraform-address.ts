/** Addresses as Terraform writes them, which its users have in their fingers and their scripts. */
import { packageOf, parseUrn, type Urn } from "./urn.ts";

/** The type of the component that stands for one instance of a module. */
export const MODULE_TYPE = "terraform:index:Module";

const STEP = String.raw`[\p{ID_Continue}-]+(?:\[(?:\d+|"(?:[^"\\]|\\.)*")\])?`;
const CALL = new RegExp(String.raw`module\.(${STEP})`, "gu");
const WHOLE = new RegExp(String.raw`^((?:module\.${STEP}(?:\.(?=.)|$))*)(?:([a-z\d]+_\w+)\.(${STEP}))?$`, "u");

export interface TerraformAddress {
  /** What Cairn names it. */
  name: string;
  /** Absent for a module. */
  type?: string;
}

/** `module.net["eu"].aws_vpc.this[0]` has the name `net["eu"].this[0]`. Undefined for any other sort of text. */
export function terraformAddress(text: string): TerraformAddress | undefined {
  const [whole, calls = "", type, own] = WHOLE.exec(text) ?? [];
  if (!whole) return undefined;
  const modules = Array.from(calls.matchAll(CALL), ([, step]) => step);
  return { name: [...modules, ...(own ? [own] : [])].join("."), type };
}

/** Whether a resource has the address's type, whatever its name. */
export function hasTypeOf({ type: wanted }: TerraformAddress, urn: Urn): boolean {
  const { type } = parseUrn(urn);
  if (wanted === undefined) return type === MODULE_TYPE;
  const pkg = packageOf(type);
  const className = type.slice(type.lastIndexOf(":") + 1).toLowerCase();
  return wanted.replaceAll("_", "") === (pkg === "builtin" ? "" : pkg.replace(/-beta$/, "")) + className;
}
