import type { CairnWork } from "./cairn.ts";
import type { TofuWork } from "./tofu.ts";

/** A provider that does nothing, so that all the time is the tool's own. */
const IDLE_PROVIDER = `import { defineProvider } from "cairn/provider";

export default defineProvider({
  resources: {
    Thing: {
      async create(inputs) { return { id: String(inputs.n), outs: inputs }; },
      async read(id, props) { return { id, props }; },
      async update(id, olds, news) { return { outs: news }; },
      async delete() {},
    },
  },
});
`;

/** A program in which `thing(n, inputs, options)` declares a resource of the provider that does nothing. */
export function idleWork(objects: number, body: string): CairnWork {
  const program = `import * as cairn from "cairn";
import { Thing } from "cairn/providers/idle";

const thing = (n, inputs, options) => new Thing("r" + n, { n, ...inputs }, options);
${body}
`;
  return { files: { "index.ts": program, "idle.ts": IDLE_PROVIDER }, providers: { idle: "./idle.ts" }, objects };
}

export function idleThings(objects: number): CairnWork {
  return idleWork(objects, `for (let n = 0; n < ${objects}; n++) thing(n);`);
}

function randomWork(objects: number, body: string, hcl: string): { cairn: CairnWork; tofu: TofuWork } {
  const files = { "index.ts": `import { Id } from "cairn/providers/random";\n\n${body}\n` };
  return {
    cairn: { files, providers: { random: "hashicorp/random" }, objects },
    tofu: { provider: "random", hcl, objects },
  };
}

export function randomIds(objects: number): { cairn: CairnWork; tofu: TofuWork } {
  return randomWork(
    objects,
    `for (let n = 0; n < ${objects}; n++) new Id("r" + n, { byteLength: 8 });`,
    `resource "random_id" "r" {\n count = ${objects}\n byte_length = 8\n}`,
  );
}

/** No two have the same configuration, so none shares its validation with another. */
export function distinctIds(objects: number): { cairn: CairnWork; tofu: TofuWork } {
  return randomWork(
    objects,
    `for (let n = 0; n < ${objects}; n++) new Id("r" + n, { byteLength: 8, prefix: String(n) });`,
    `resource "random_id" "r" {\n count = ${objects}\n byte_length = 8\n prefix = count.index\n}`,
  );
}

/** Each takes an output of the one before it. */
export function randomChain(objects: number): { cairn: CairnWork; tofu: TofuWork } {
  const blocks = Array.from({ length: objects }, (_, n) => {
    const after = n === 0 ? '"start"' : `random_id.r${n - 1}.hex`;
    return `resource "random_id" "r${n}" {\n byte_length = 8\n keepers = { after = ${after} }\n}`;
  });
  return randomWork(
    objects,
    `let after = "start";
for (let n = 0; n < ${objects}; n++) after = new Id("r" + n, { byteLength: 8, keepers: { after } }).hex;`,
    blocks.join("\n"),
  );
}
