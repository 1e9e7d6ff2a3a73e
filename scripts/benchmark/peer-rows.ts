import { join } from "node:path";
import { cairnSide } from "./cairn.ts";
import type { Command, Finished } from "./measure.ts";
import { distinctIds, idleThings, randomChain, randomIds } from "./programs.ts";
import { pulumiSide } from "./pulumi.ts";
import { expectCount, type Phase, type Row, type Side, type Step } from "./row.ts";
import { tofuSide } from "./tofu.ts";
import {
  BASE_ENV,
  CAIRN,
  compiled,
  harness,
  type Moto,
  PULUMI_MODULES,
  providerBinary,
  providerDir,
  scratch,
  tool,
  writeFiles,
} from "./workbench.ts";

const RANDOM = [tool("tofu"), providerDir("random")];

/** For create, plan and destroy. */
type Ratios = [number, number, number];

function atLeast([create, plan, destroy]: Ratios): Side["targets"] {
  return { create: { atLeast: create }, plan: { atLeast: plan }, destroy: { atLeast: destroy } };
}

function floorSide(objects: number, inFlight = 64): Side {
  const client = compiled(join(import.meta.dirname, "floor-client.ts"), "floor-client");
  const step = (cwd: string, phase: Phase): Step => ({
    command: { argv: [client, providerBinary("random"), phase, String(objects), String(inFlight)], cwd, env: BASE_ENV },
    check: ({ stdout }) => expectCount("objects were handled", Number(stdout), objects),
  });
  return {
    name: "the floor",
    prepare: async (dir) => ({ create: step(dir, "create"), plan: step(dir, "plan"), destroy: step(dir, "destroy") }),
  };
}

function randomRow(id: string, size: number, targets: { tofu: Ratios; tuned: Ratios; floor?: Ratios }): Row {
  return {
    id,
    size,
    title: (count) => `${count} \`random_id\``,
    phases: ["create", "plan", "destroy"],
    needs: RANDOM,
    sides(objects) {
      const { cairn, tofu } = randomIds(objects);
      return [
        cairnSide(cairn),
        tofuSide(tofu, false, atLeast(targets.tofu)),
        tofuSide(tofu, true, atLeast(targets.tuned)),
        { ...floorSide(objects), targets: targets.floor && atLeast(targets.floor) },
      ];
    },
  };
}

function startSide(name: string, argv: Command["argv"], prints: RegExp, targets?: Side["targets"]): Side {
  const check = ({ stdout }: Finished): void => expectCount("versions were printed", Number(prints.test(stdout)), 1);
  return { name, targets, prepare: async (cwd) => ({ start: { command: { argv, cwd, env: BASE_ENV }, check } }) };
}

/** Cairn beside other tools. */
export const PEER_ROWS: Row[] = [
  randomRow("random", 1000, { tofu: [2, 2, 3], tuned: [1.6, 2, 4], floor: [1 / 1.5, 1 / 1.3, 1 / 1.8] }),
  randomRow("random-large", 5000, { tofu: [3, 5, 15], tuned: [1, 1, 1] }),
  {
    id: "distinct",
    size: 1000,
    title: (count) => `${count} \`random_id\`, no two alike`,
    phases: ["create", "plan"],
    needs: RANDOM,
    sides(objects) {
      const { cairn, tofu } = distinctIds(objects);
      return [cairnSide(cairn), tofuSide(tofu, false), tofuSide(tofu, true)];
    },
  },
  {
    id: "chain",
    size: 200,
    title: (count) => `${count} \`random_id\` in one chain`,
    phases: ["create"],
    needs: RANDOM,
    sides(objects) {
      const { cairn, tofu } = randomChain(objects);
      return [
        cairnSide(cairn),
        tofuSide(tofu, false, { create: { atLeast: 3 } }),
        tofuSide(tofu, true),
        floorSide(objects, 1),
      ];
    },
  },
  {
    id: "one",
    size: 1,
    title: () => "one `random_id`",
    phases: ["create", "plan"],
    unreported: ["create"],
    repeats: 3,
    needs: RANDOM,
    sides() {
      const { cairn, tofu } = randomIds(1);
      return [
        cairnSide(cairn),
        tofuSide(tofu, false, { plan: { atLeast: 1 / 0.6 } }),
        tofuSide(tofu, true),
        floorSide(1),
      ];
    },
  },
  {
    id: "aws",
    size: 1,
    title: () => "one AWS bucket against moto",
    phases: ["create", "plan", "destroy"],
    unreported: ["create", "destroy"],
    needs: [tool("tofu"), tool("moto_server"), providerDir("aws")],
    async sides(_, cleanUp) {
      const moto = await (await harness<{ startMoto(): Promise<Moto> }>("moto")).startMoto();
      cleanUp.defer(moto.stop);
      const config = Object.fromEntries(Object.entries(moto.config).map(([key, value]) => [`aws:${key}`, value]));
      const files = {
        "index.ts": 'import { S3Bucket } from "cairn/providers/aws";\n\nnew S3Bucket("b", { bucket: "bench" });\n',
        "cairn.dev.yaml": JSON.stringify({ config }),
      };
      const hcl = `${moto.hcl}\nresource "aws_s3_bucket" "b" {\n bucket = "bench"\n}`;
      const tofu = { provider: "aws", hcl, objects: 1, env: moto.env };
      return [
        cairnSide({ files, providers: { aws: "hashicorp/aws" }, objects: 1, env: moto.env }),
        tofuSide(tofu, false, { plan: { atLeast: 2, memory: true } }),
        tofuSide(tofu, true),
      ];
    },
  },
  {
    id: "typescript",
    size: 1000,
    title: (count) => `${count} resources of a TypeScript provider`,
    phases: ["create", "plan"],
    needs: [tool("pulumi"), tool("node"), PULUMI_MODULES],
    sides: (objects) => [
      cairnSide(idleThings(objects)),
      pulumiSide(objects, { create: { atLeast: 20 }, plan: { atLeast: 5 } }),
    ],
  },
  {
    id: "version",
    size: 1,
    title: () => "`--version`",
    phases: ["start"],
    repeats: 20,
    needs: [],
    sides() {
      writeFiles(scratch, { "empty.ts": "" });
      const empty = compiled(join(scratch, "empty.ts"), "empty");
      return [
        startSide("Cairn", [CAIRN, "--version"], /\d+\.\d+\.\d+/),
        startSide("an empty Bun executable", [empty], /^$/, { start: { atLeast: 0.5 } }),
      ];
    },
  },
];
