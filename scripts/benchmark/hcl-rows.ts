import { awsServices } from "./aws-modules.ts";
import { type CairnWork, cairnSide } from "./cairn.ts";
import { randomIds } from "./programs.ts";
import type { Row } from "./row.ts";
import { growthRow } from "./shape-rows.ts";
import { type TofuWork, tofuSide } from "./tofu.ts";
import { providerDir, tool } from "./workbench.ts";

const FASTER = { atLeast: 2.5 };
const DELAY_MS = 50;

/** OpenTofu's own file, as a Cairn project. */
function asProject({ provider, hcl, files, objects, env }: TofuWork): CairnWork {
  const providers = { [provider]: `hashicorp/${provider}` };
  return { files: { ...files, "main.tf": hcl }, main: ".", providers, objects, env };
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
  {
    id: "aws-modules",
    size: 100,
    title: (count) => `${count} AWS resources in modules, against moto ${DELAY_MS} ms away`,
    phases: ["create", "plan"],
    unreported: ["create"],
    needs: [tool("tofu"), tool("moto_server"), providerDir("aws")],
    async sides(size, cleanUp) {
      const work = await awsServices(size, DELAY_MS, cleanUp);
      return [cairnSide(asProject(work)), tofuSide(work, false, { plan: { atLeast: 4 } }), tofuSide(work, true)];
    },
  },
];
