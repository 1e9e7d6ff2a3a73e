import { equal } from "../../lib/model/equality.ts";
import { CairnError } from "../../lib/model/errors.ts";
import { parseUrn } from "../../lib/model/urn.ts";
import { containsUnknown, revealProperties, UNKNOWN } from "../../lib/model/value.ts";

/** A change of one of these inputs replaces a thing; any other updates it. */
const FORCING = ["hard", "inside", "name", "known"];

/**
 * A cloud in memory, and the catalog of its one provider, `mem`. A provider's `region` is fixed for its objects.
 * A thing whose `inside` is another's ID goes when that one does. `mem:index:Named` is replaced delete-first, and any other
 * thing in the `order` that it is given.
 *
 * A thing's `name` is physical, and its first word says what a create does if the name is taken: `strict` refuses,
 * `keyed` overwrites and keeps the ID, as a bucket's policy does, and `hashed` overwrites under a new ID, as a file
 * does. Such an object is deleted by its name.
 */
export class Cloud {
  /** By ID: `{ id, name, region, inputs, version }`. */
  objects = new Map();
  /** Each call that reached the cloud, such as `create a`. */
  calls = [];
  /** Each instance that was started: `{ config, closed }`. */
  instances = [];
  defaults = {};
  /** Gives how a call fails, if it does: `refuse`, `partial`, `silent`, `die-before` or `die-after`. */
  fault = (_operation, _name) => undefined;
  /** Awaited in the middle of each call. */
  pause = (_operation, _name) => undefined;
  /** Told of each change just before it is made. */
  watch = (_operation, _subject) => {};
  /** Changes a plan before it is given. */
  tamper = (plan, _request) => plan;
  /** Changes what a read found before it is given. */
  tamperRead = (object) => object;
  /** Whether a delete is refused while another object is made from the object. */
  guardsUse = false;
  /** The IDs of the objects that went with a change to another. */
  casualties = new Set();
  /** What a function gives. */
  answer = (args) => args;
  running = 0;
  mostRunning = 0;
  #made = 0;

  /** Makes a call fail: each `create`, say, or only `create a`. It takes the place of any earlier fault. */
  fail(call, how = "refuse") {
    this.fault = (operation, name) => ([operation, `${operation} ${name}`].includes(call) ? how : undefined);
  }

  stopFailing() {
    this.fault = () => undefined;
  }

  add(name, inputs, region) {
    const id = inputs.name?.startsWith("keyed") ? `${inputs.name}@${region}` : `obj${++this.#made}`;
    const object = { id, name, region, inputs: revealProperties(inputs), version: 1 };
    const overwritten = this.at(inputs.name, region);
    if (overwritten) this.casualties.add(overwritten.id);
    if (overwritten && overwritten.id !== id) this.#removeByAccident(overwritten.id);
    this.objects.delete(id);
    this.objects.set(object.id, object);
    return object;
  }

  #removeByAccident(id) {
    const before = [...this.objects.keys()];
    this.remove(id);
    for (const other of before) if (!this.objects.has(other)) this.casualties.add(other);
  }

  remove(id) {
    this.objects.delete(id);
    for (const other of [...this.objects.values()]) if (other.inputs.inside === id) this.remove(other.id);
  }

  /** The object with a physical name. */
  at(name, region) {
    return name && [...this.objects.values()].find((object) => object.inputs.name === name && object.region === region);
  }

  /** The objects that are made from one, and are not inside it. */
  madeFrom(id) {
    return [...this.objects.values()].filter(
      ({ inputs }) => inputs.inside !== id && inputs.hard?.split(",").includes(id),
    );
  }

  named(name) {
    return [...this.objects.values()].filter((object) => object.name === name);
  }

  /** The calls that change something. */
  changes() {
    return this.calls.filter((call) => /^(create|update|delete) /.test(call));
  }

  catalog = {
    origin: async () => ({ kind: "pulumi", source: "mem" }),
    defaultConfig: () => this.defaults,
    start: async () => this.#provider(),
  };

  #refusal(operation, { plan, prior }, region) {
    const name = plan?.inputs.name;
    if (operation === "create" && name?.startsWith("strict") && this.at(name, region)) return "the name is taken";
    return operation === "delete" && this.guardsUse && this.madeFrom(prior.id).length > 0 ? "it is in use" : undefined;
  }

  #provider() {
    const instance = { config: undefined, closed: false };
    this.instances.push(instance);
    const call = async (operation, urn, work) => {
      const name = urn.startsWith("urn:") ? parseUrn(urn).name : urn;
      if (instance.closed || !instance.config)
        throw new Error(`${operation} ${name} reached a provider that is not open`);
      this.mostRunning = Math.max(this.mostRunning, ++this.running);
      try {
        await this.pause(operation, name);
        this.calls.push(`${operation} ${name}`);
        return work(name, this.fault(operation, name));
      } finally {
        this.running--;
      }
    };
    const find = (id) => (this.objects.get(id)?.region === instance.config.region ? this.objects.get(id) : undefined);
    const change = (operation, subject, make) =>
      call(operation, subject.urn, (name, fault) => {
        const problems = [{ code: "provider_error", message: `${operation} refused` }];
        if (fault === "refuse") return { problems };
        if (fault === "die-before") throw died();
        if (fault === "silent") return { problems: [] };
        const left = operation === "delete" && fault === "partial" && find(subject.prior.id);
        if (left) return { object: view(Object.assign(left, { version: left.version + 1 }), left.inputs), problems };
        this.watch(operation, { ...subject, config: instance.config });
        const refusal = this.#refusal(operation, subject, instance.config.region);
        if (refusal) return { problems: [{ code: "provider_error", message: refusal }] };
        const object = make(name);
        if (fault === "die-after") throw died();
        return {
          object: object && view(object, subject.plan.inputs),
          problems: fault === "partial" && object ? problems : [],
        };
      });
    return {
      checkConfig: async (_urn, config) => config,
      diffConfig: async (_urn, prior, config) => (equal(prior.region, config.region) ? [] : ["region"]),
      configure: async (_urn, config) => {
        if (containsUnknown(config) || instance.config) throw new Error("configured twice, or with an unknown");
        instance.config = revealProperties(config);
      },
      plan: (request) => call("plan", request.urn, (_name, fault) => this.tamper(planThing(request, fault), request)),
      apply: (request) =>
        change(request.plan.action, request, (name) => {
          if (containsUnknown(request.plan.inputs)) throw new Error(`${name} was applied with an unknown`);
          if (!request.prior) return this.add(name, request.plan.inputs, instance.config.region);
          const object = find(request.prior.id);
          if (!object) throw new CairnError({ code: "provider_error", message: "it is not there" });
          return Object.assign(object, { inputs: revealProperties(request.plan.inputs), version: object.version + 1 });
        }),
      delete: (request) =>
        change("delete", request, () => {
          const { id, inputs } = request.prior;
          const object = inputs.name ? this.at(inputs.name, instance.config.region) : find(id);
          if (object && inputs.name) this.#removeByAccident(object.id);
          else if (object) this.remove(object.id);
        }),
      read: ({ urn }, prior) =>
        call("read", urn, (_name, fault) => {
          if (fault) throw new CairnError({ code: "provider_error", message: "read refused" });
          const object = find(prior.id);
          if (!object) return null;
          return this.tamperRead(view(object, equal(object.inputs, prior.inputs) ? prior.inputs : object.inputs));
        }),
      import: ({ urn }, id) => call("import", urn, () => (find(id) ? view(find(id), find(id).inputs) : null)),
      invoke: (token, args) => call("invoke", token, () => this.answer(args)),
      open: ({ urn }) =>
        call("open", urn, (name) => ({
          outputs: { token: `token-${this.calls.length}-of-${name}` },
          close: () => call("close", urn, () => {}),
        })),
      cancel: async () => void this.calls.push("cancel"),
      close: async () => {
        instance.closed = true;
        this.calls.push(`stop ${instance.config?.label ?? "provider"}`);
      },
    };
  }
}

function view({ id, version }, inputs) {
  return { id, inputs, outputs: { ...inputs, id, version }, claim: inputs.path && `path:${inputs.path}` };
}

function planThing({ type, inputs: given, prior }, fault) {
  if (fault) throw new CairnError({ code: "invalid_input", message: "plan refused" });
  const { writeOnly: _writeOnly, ...inputs } = given;
  const order = type === "mem:index:Named" ? "delete-first" : (inputs.order ?? "create-first");
  const base = {
    inputs,
    complete: true,
    forcedBy: [],
    order,
    compare: "inputs",
    claim: inputs.path && `path:${inputs.path}`,
  };
  if (!prior) return { ...base, action: "create", outputs: { ...inputs, id: UNKNOWN, version: 1 } };
  const forcedBy = FORCING.filter((key) => !equal(prior.inputs[key], inputs[key])).map((key) => [key]);
  if (forcedBy.length > 0) return { ...base, action: "replace", forcedBy, outputs: {} };
  if (equal(prior.inputs, inputs))
    return { ...base, action: "same", id: prior.id, outputs: { ...prior.outputs, ...inputs } };
  return { ...base, action: "update", id: prior.id, outputs: { ...inputs, id: prior.id, version: UNKNOWN } };
}

function died() {
  return new CairnError({ code: "provider_crashed", message: "the provider died" });
}
