// A plugin for behaviour that Pulumi's own provider API cannot show: previews, seeds, and refusing secrets.
// Its function `test:index:calls` gives every request so far.
import { servePulumi } from "../../lib/rpc/pulumi-grpc.ts";
import { RefusedCall } from "../../lib/rpc/pulumi-services.ts";

let abilities = {};
const calls = [];

const handlers = {
  Configure({ args }) {
    if (args.missing)
      throw new RefusedCall({ message: "not configured", failures: [{ property: "region", reason: "is needed" }] });
    abilities = args.abilities ?? {};
    return abilities;
  },
  CheckConfig: ({ news }) => ({ inputs: { region: "north", ...news } }),
  DiffConfig: ({ olds, news }) => ({ replaces: olds.region === news.region ? [] : ["region"] }),
  Check({ olds, news, randomSeed }) {
    if (news.silent) return new Promise(() => {});
    if (news.size < 0) return { failures: [{ property: "size", reason: "must not be negative" }] };
    return { inputs: { name: olds.name ?? `thing-${randomSeed.slice(0, 8)}`, ...news } };
  },
  Diff: ({ news }) => news.diff ?? {},
  Create({ properties, preview }) {
    if (properties.fault === "crash") {
      console.error("panic: out of luck");
      process.exit(2);
    }
    if (properties.fault === "hang") return new Promise(() => {});
    if (properties.fault === "refuse") throw new Error("quota exceeded");
    if (properties.fault === "no id") return {};
    if (properties.fault === "half") {
      throw new RefusedCall({
        message: "not healthy",
        partial: { id: "half-1", properties, reasons: ["probe failed"] },
      });
    }
    return { id: preview ? "" : "id-1", properties };
  },
  Update: ({ news }) => ({ properties: news }),
  Read: ({ id, properties }) => (id === "gone" ? {} : { id, properties: { size: 7, colour: "red", ...properties } }),
  Delete({ id }) {
    if (id === "stuck") throw new Error("still in use");
    return {};
  },
};

const recording = Object.entries(handlers).map(([method, handle]) => [
  method,
  (request) => {
    calls.push({ method, ...request });
    return handle(request);
  },
]);
const Invoke = () => ({ return: { calls: JSON.stringify(calls.splice(0)) } });
const server = await servePulumi("127.0.0.1:0", { ResourceProvider: { ...Object.fromEntries(recording), Invoke } });
console.log(server.address.split(":")[1]);
