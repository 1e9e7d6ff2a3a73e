import { type CairnWork, cairnSide } from "./cairn.ts";
import { randomIds } from "./programs.ts";
import type { Row } from "./row.ts";
import { growthRow } from "./shape-rows.ts";
import { type TofuWork, tofuSide } from "./tofu.ts";
import { providerDir, tool } from "./workbench.ts";

const FASTER = { atLeast: 2.5 };

/** OpenTofu's own file, as a Cairn project. */
function asProject({ hcl, objects }: TofuWork): CairnWork {
  return { files: { "main.tf": hcl }, main: ".", providers: { random: "hashicorp/random" }, objects };
}

/** Half of the objects each take an output of one of the other half, through `for_each`, a local and functions. */
function linkedIds(objects: number): TofuWork {
  const half = Math.ceil(objects / 2);
  const hcl = `locals {
  names = { for n in range(${half}) : format("n%05d", n) => cidrsubnet("10.0.0.0/8", 16, n) }
}
resource "random_id" "first" {
  for_each    = local.names
  byte_length = 8
  keepers     = merge({ name = each.key }, { network = each.value })
}
resource "random_id" "second" {
  for_each    = local.names
  byte_length = 8
  prefix      = try(upper(random_id.first[each.key].hex), "")
}`;
  return { provider: "random", hcl, objects: 2 * half };
}

function besideTofu(id: string, title: Row["title"], work: (size: number) => TofuWork): Row {
  return {
    id,
    size: 1000,
    title,
    phases: ["create", "plan"],
    needs: [tool("tofu"), providerDir("random")],
    sides(size) {
      const tofu = work(size);
      return [
        cairnSide(asProject(tofu)),
        tofuSide(tofu, false, { create: FASTER, plan: FASTER }),
        tofuSide(tofu, true),
      ];
    },
  };
}

const counted = (size: number): TofuWork => randomIds(size).tofu;

/** Cairn on the same `.tf` files as OpenTofu. */
export const HCL_ROWS: Row[] = [
  besideTofu("hcl", (count) => `${count} \`random_id\` from a \`.tf\` file`, counted),
  besideTofu("hcl-linked", (count) => `${count} \`random_id\` from a \`.tf\` file, in pairs`, linkedIds),
  {
    ...growthRow(
      "hcl-scale",
      10_000,
      (count) => `${count} \`random_id\` from a \`.tf\` file`,
      (size) => asProject(counted(size)),
    ),
    needs: [providerDir("random")],
  },
];
