import { afterEach } from "bun:test";
import { parsePath } from "../../lib/model/path.ts";
import { startTerraformProvider } from "../../lib/terraform/provider.ts";
import { directories } from "../support/project.ts";

/** An object as a later run has it: read from the state, and not one that a provider has just handed over. */
export const stored = (object) => structuredClone(object);

/** The attributes that the state holds of an object. */
export const attributesOf = (object) => JSON.parse(object.native.state);

/** The problems that a call fails with. */
export const failure = (promise) =>
  promise.then(
    () => Promise.reject(new Error("it did not fail")),
    (error) => error.problems ?? Promise.reject(error),
  );

/** Starts providers, which end with the test, and calls them as the engine does. Call it at the top of the file. */
export function drivers() {
  const directory = directories();
  process.env.CAIRN_HOME = directory();
  const running = [];
  afterEach(() => Promise.all(running.splice(0).map((provider) => provider.close())));

  async function start(pkg, binary, config) {
    const [events, cwd] = [[], directory()];
    const provider = await startTerraformProvider({ pkg, binary, cwd, emit: (event) => events.push(event) });
    running.push(provider);
    if (config) await provider.configure("provider", await provider.checkConfig("provider", config));
    const type = (name) => {
      const subject = { urn: "urn", type: `${pkg}:index/${name[0].toLowerCase()}${name.slice(1)}:${name}` };
      const plan = (inputs, prior, { ignore = [], ...more } = {}) =>
        provider.plan({
          ...subject,
          inputs,
          declared: inputs,
          prior,
          ignore: ignore.map(parsePath),
          ephemeral: [],
          ...more,
        });
      const apply = async (inputs, prior, more) =>
        provider.apply({ ...subject, plan: await plan(inputs, prior, more), prior, timeout: more?.timeout });
      return {
        subject,
        plan,
        apply,
        async create(inputs) {
          const { object, problems } = await apply(inputs);
          if (problems.length > 0) throw new Error(JSON.stringify(problems));
          return object;
        },
        read: (prior) => provider.read(subject, prior),
        delete: (prior) => provider.delete({ ...subject, prior }),
        import: (id) => provider.import(subject, id, {}),
      };
    };
    const logged = (severity) => events.filter((event) => event.severity === severity).map(({ message }) => message);
    return { provider, cwd, events, logged, type };
  }
  return { directory, start };
}
