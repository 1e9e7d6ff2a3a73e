import { readdirSync } from "node:fs";

/**
 * A provider that keeps its own ledger: one file in `cloud/` for each object, under an ID that it makes up, so that a
 * create which is repeated shows as a duplicate. A new `generation` replaces an object. A call on one whose `gate` is
 * set changes the object, leaves `<name>.waiting`, and answers only once the file `gate` names exists.
 */
export const CLOUD_FILES = {
  "cloud/.keep": "",
  "provider.ts": `
    import * as fs from "node:fs";
    import { setTimeout as sleep } from "node:timers/promises";
    import { defineProvider } from "cairn/provider";

    const path = (id) => "cloud/" + id;
    const lag = () => sleep(Math.random() * Number(process.env.CLOUD_LAG_MS ?? 0));
    async function change(id, object, { name, gate }) {
      await lag();
      if (object) {
        fs.writeFileSync(path("." + id), JSON.stringify(object));
        fs.renameSync(path("." + id), path(id));
      } else fs.rmSync(path(id));
      if (gate) fs.writeFileSync(name + ".waiting", "");
      while (gate && !fs.existsSync(gate)) await sleep(10);
      await lag();
      return { id, outs: object };
    }

    export default defineProvider({
      resources: {
        Thing: {
          create: (inputs) => change(crypto.randomUUID(), inputs, inputs),
          update: (id, olds, news) => change(id, news, news),
          delete: async (id, outs) => void (await change(id, undefined, outs)),
          async diff(id, olds, news) {
            const changed = ["generation", "value", "after", "gate"].filter((key) => olds[key] !== news[key]);
            return { changes: changed.length > 0, replaces: changed.filter((key) => key === "generation") };
          },
          async read(id) {
            if (!fs.existsSync(path(id))) return {};
            const object = JSON.parse(fs.readFileSync(path(id), "utf8"));
            return { id, props: object, inputs: object };
          },
        },
      },
    });`,
  "cairn.yaml": "name: test\nproviders:\n  cloud: { source: ./provider.ts }\n",
};

/** The objects that exist, each with its `id`. */
export function cloudObjects(project) {
  const ids = readdirSync(project.path("cloud"));
  return ids.filter((id) => !id.startsWith(".")).map((id) => ({ id, ...JSON.parse(project.read(`cloud/${id}`)) }));
}
