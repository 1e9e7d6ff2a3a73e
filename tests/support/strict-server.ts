/**
 * A REST server for the `restapi` provider that is as strict as a cloud: it refuses a name that is taken, a reference
 * to nothing, and the delete of what is in use. An object's data has its `name`, a `key`, its `naming`, and the keys of
 * the objects that it is `inside`; the query string has the IDs of those that it is `attached` to.
 *
 * A create whose name is taken waits `nameWaitMs` for it, so that a client which deletes at the same time wins its race.
 */
export function strictServer({ nameWaitMs = 0 } = {}) {
  const objects = new Map();
  /** Each call that changes something, or tries to. */
  const log = [];
  let made = 0;
  const find = (matches) => [...objects.values()].find(matches);
  const holderOf = ({ name, key, naming }) =>
    find(({ data }) => (naming === "generated" ? data.key === key : data.name === name));

  function write(id, data, attached) {
    const missing =
      data.inside.find((key) => !find((other) => other.data.key === key)) ?? attached.find((to) => !objects.has(to));
    if (missing) return [422, `${missing} does not exist`];
    objects.set(id, { id, data, attached });
    return [200, { ...data, id }];
  }

  async function create(data, attached) {
    for (let waited = 0; waited < nameWaitMs && holderOf(data); waited += 50) await Bun.sleep(50);
    if (data.naming === "overwriting") return write(data.name, data, attached);
    return holderOf(data) ? [409, `the name ${data.name} is taken`] : write(`id${++made}`, data, attached);
  }

  function remove({ id, data }) {
    const dependent = find((other) => other.data.inside.includes(data.key) || other.attached.includes(id));
    if (dependent) return [409, `${data.name} is in use by ${dependent.data.name}`];
    objects.delete(id);
    return [200, {}];
  }

  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(request) {
      const { method } = request;
      const { pathname, searchParams } = new URL(request.url);
      const data = method === "POST" || method === "PUT" ? await request.json() : undefined;
      const object = objects.get(pathname.split("/")[2]);
      if (method !== "POST" && !object) return new Response("not found", { status: 404 });
      if (method === "GET") return Response.json({ ...object.data, id: object.id });
      const attached = searchParams.getAll("attached");
      const [status, body] =
        method === "POST" ? await create(data, attached) : data ? write(object.id, data, attached) : remove(object);
      const { name, key } = data ?? object.data;
      log.push({ method, name, key, status });
      return Response.json(body, { status });
    },
  });
  return { uri: `http://127.0.0.1:${server.port}`, objects, log, [Symbol.dispose]: () => void server.stop(true) };
}
