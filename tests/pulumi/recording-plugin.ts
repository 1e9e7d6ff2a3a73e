// A plugin that appends each request to `calls.jsonl` in its working directory, for tests of what Cairn sends.
import { appendFileSync } from "node:fs";
import { servePulumi } from "../../lib/rpc/pulumi-grpc.ts";

let settings = {};

const handlers = {
  Handshake: () => ({ acceptSecrets: true, acceptResources: true, supportsAutonaming: true }),
  Parameterize: ({ value }) => ({ name: value.name }),
  CheckConfig: ({ news }) => ({ inputs: news }),
  DiffConfig: () => ({}),
  Configure({ args }) {
    settings = args;
    return { acceptSecrets: true, acceptResources: true, supportsAutonaming: true };
  },
  Check: ({ olds, news, autonaming }) => ({
    inputs: autonaming ? { name: olds.name ?? autonaming.proposedName ?? "", ...news } : news,
  }),
  Diff: () => ({}),
  Create: ({ name, properties }) => ({
    id: name,
    properties: { ...properties, token: process.env.NOTES_TOKEN ?? null },
    refreshBeforeUpdate: properties.volatile === true,
  }),
  Update: ({ news }) => ({ properties: news }),
  Read: ({ id, properties, inputs }) => ({
    id,
    inputs,
    properties,
    refreshBeforeUpdate: inputs?.volatile === true,
  }),
  Delete: () => ({}),
  Invoke: ({ preview = false }) => ({ return: { preview } }),
  Construct({ parent, inputs }) {
    if (inputs?.broken) throw new Error("it can't be built");
    return { urn: parent };
  },
  Call: () => ({ return: { region: settings.region } }),
};

const recording = Object.entries(handlers).map(([method, handle]) => [
  method,
  (request) => {
    appendFileSync("calls.jsonl", `${JSON.stringify({ method, ...request })}\n`);
    return handle(request);
  },
]);
const server = await servePulumi("127.0.0.1:0", { ResourceProvider: Object.fromEntries(recording) });
console.log(server.address.split(":")[1]);
