/** A provider whose every answer a test decides, for what no real one can be made to do. */
import { afterEach } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Server, ServerCredentials, status } from "@grpc/grpc-js";
import { tfplugin as wire } from "../../lib/rpc/tfplugin.generated.js";
import { camelCase } from "../../lib/schema/names.ts";
import { decodeValue } from "../../lib/terraform/msgpack-decode.ts";
import { encodeValue } from "../../lib/terraform/msgpack-encode.ts";
import { METHODS } from "../../lib/terraform/protocol.ts";
import { shapeOfFields, shapeOfType } from "../../lib/terraform/shape.ts";
import { fromStateJson } from "../../lib/terraform/state-json.ts";
import { TF_UNKNOWN } from "../../lib/terraform/value.ts";
import { drivers } from "./driver.ts";

export const attribute = (name, type, flags = { optional: true }) => ({ name, key: camelCase(name), type, ...flags });
export const nested = (name, nesting, fields, flags = { optional: true }) => ({
  name,
  key: camelCase(name),
  nesting,
  fields,
  ...flags,
});
export const block = (name, nesting, fields, flags = {}) =>
  nested(name, nesting, fields, { block: true, optional: true, ...flags });
export const ID = attribute("id", "string", { computed: true });
export const error = (summary, ...steps) => ({ severity: 1, summary, path: path(...steps) });
export const path = (...steps) => ({
  steps: steps.map((step) => (typeof step === "number" ? { index: step } : { attribute: step })),
});

const NESTING = { single: 1, list: 2, set: 3, map: 4, group: 5 };
const json = (value) => Buffer.from(JSON.stringify(value));

function toBlock(fields, protocol) {
  const Attribute = protocol === 5 ? wire.Attribute5 : wire.Attribute6;
  const encode = ({ type, nesting, fields, ...rest }) => {
    const kind = fields
      ? { nested: { nesting: NESTING[nesting], attributes: fields.map(encode) } }
      : { type: json(type) };
    return Attribute.encode({ ...rest, ...kind }).finish();
  };
  return {
    attributes: fields.filter((field) => !field.block).map(encode),
    blocks: fields
      .filter((field) => field.block)
      .map((field) => ({ ...field, nesting: NESTING[field.nesting], block: toBlock(field.fields, protocol) })),
  };
}

/**
 * A maker of providers with one type, `fake_thing`, which is a resource, a data source and an ephemeral resource.
 * `on` holds a handler for each method: it gets the request with its values decoded, and gives what differs from
 * the answer of a provider that does as it is told. `calls` lists the requests. Call it at the top of the file.
 */
export function fakes() {
  const { directory, start } = drivers();
  const servers = [];
  afterEach(() => {
    for (const server of servers.splice(0)) server.forceShutdown();
  });
  return async (fields, options = {}) => {
    const { protocol = 6, version = 0, identity, functions = {}, config = [], on = {} } = options;
    const dir = directory();
    const shape = shapeOfFields(fields);
    const identityShape = identity && shapeOfType(["object", identity.attributes], "as-typed");
    const schema = wire.Schema.encode({ version, block: toBlock(fields, protocol) }).finish();
    const calls = [];
    const signal = (name) => process.kill(Number(readFileSync(join(dir, "pid"), "utf8")), name);
    const made = (state) =>
      Object.fromEntries(
        Object.entries(state).map(([name, value]) => [name, value === TF_UNKNOWN ? `${name}-1` : value]),
      );
    const defaults = {
      schema: () => ({
        provider: { block: toBlock(config, protocol) },
        resources: { fake_thing: schema },
        dataSources: { fake_thing: schema },
        ephemerals: { fake_thing: schema },
        functions,
        capabilities: { schemaCallOptional: true, ...options.capabilities },
      }),
      identitySchemas: () => {
        const attributes = Object.entries(identity.attributes).map(([name, type]) => ({ name, type: json(type) }));
        return { schemas: { fake_thing: { version: identity.version, attributes } } };
      },
      upgradeState: ({ raw }) => ({ state: fromStateJson(shape, Buffer.from(raw.json).toString()) }),
      read: ({ state, privateData, identity }) => ({ state, privateData, identity }),
      plan: ({ prior, proposed, privateData, identity }) => ({
        state: prior === null && "id" in proposed ? { ...proposed, id: TF_UNKNOWN } : proposed,
        privateData,
        identity,
      }),
      apply: ({ planned, privateData, identity }) => ({ state: planned && made(planned), privateData, identity }),
      readData: ({ config }) => ({ state: config }),
      open: ({ config }) => ({ result: config }),
    };
    const open = (name, request) => {
      const opened = { version: 0, ...request, privateData: Buffer.from(request.privateData ?? []).toString() };
      const valueShape = /^(configure|validateProvider)$/.test(name) ? shapeOfFields(config) : shape;
      for (const [key, value] of Object.entries(request))
        if (value?.msgpack) opened[key] = decodeValue(valueShape, value.msgpack);
      if (request.identity) opened.identity = decodeValue(identityShape, request.identity.data.msgpack);
      return opened;
    };
    const close = (reply) => {
      const encode = (value) =>
        value === undefined || value?.msgpack || value?.json ? value : { msgpack: encodeValue(shape, value) };
      return {
        ...reply,
        state: encode(reply.state),
        result: encode(reply.result),
        imported: reply.imported?.map(close),
        privateData: Buffer.from(reply.privateData ?? ""),
        identity: reply.identity && { data: { msgpack: encodeValue(identityShape, reply.identity) } },
      };
    };

    const server = new Server();
    servers.push(server);
    const serve = (route, handler) =>
      server.register(
        route,
        handler,
        (bytes) => Buffer.from(bytes),
        (bytes) => bytes,
        "unary",
      );
    serve("/plugin.GRPCController/Shutdown", (_, answer) => {
      answer(null, []);
      signal("SIGTERM");
    });
    for (const [name, { names, request, response }] of Object.entries(METHODS)) {
      serve(`/tfplugin${protocol}.Provider/${names[protocol - 5]}`, async (call, answer) => {
        if (name === "identitySchemas" && !identity) return answer({ code: status.UNIMPLEMENTED });
        const opened = open(name, request.decode(call.request));
        calls.push({ method: name, ...opened });
        const usual = defaults[name]?.(opened);
        answer(null, response.encode(close({ ...usual, ...(await on[name]?.(opened, usual)) })).finish());
      });
    }
    await new Promise((bound) => server.bindAsync(`unix:${dir}/socket`, ServerCredentials.createInsecure(), bound));

    // The process only stands in front of this server. SIGUSR1 makes it panic.
    const binary = join(dir, "terraform-provider-fake");
    const script = `#!/bin/sh
      echo $$ > ${dir}/pid
      env > ${dir}/env
      trap 'cat ${dir}/panic >&2; exit 2' USR1
      socket=${options.socketDir ?? "$PLUGIN_UNIX_SOCKET_DIR"}/plugin$$
      ln -s ${dir}/socket $socket
      echo "1|${protocol}|unix|$socket|grpc|"
      sleep 600 >/dev/null 2>&1 & wait`;
    writeFileSync(binary, script, { mode: 0o755 });
    const driver = await start("fake", binary, options.configure === false ? undefined : {});
    calls.length = 0;
    return {
      ...driver,
      ...driver.type("Thing"),
      binary,
      on,
      calls,
      methods: () => calls.map(({ method }) => method),
      last: (method) => calls.findLast((call) => call.method === method),
      environment: () => readFileSync(join(dir, "env"), "utf8"),
      panic(text) {
        writeFileSync(join(dir, "panic"), text);
        signal("SIGUSR1");
        server.forceShutdown();
      },
    };
  };
}
