import { programSource } from "../../lib/monitor/program-source.ts";

/** What an engine with providers that do nothing answers: inputs come back, with `made`, which a preview lacks. */
export function echo(goal, dryRun) {
  const name = goal.urn.split("::").at(-1);
  if (goal.kind === "component") return { status: "done", outputs: {}, complete: true };
  if (dryRun && goal.kind === "managed") return { status: "done", outputs: goal.inputs, complete: false };
  return {
    status: "done",
    id: goal.id ?? `id-${name}`,
    outputs: { ...goal.inputs, made: `made-${name}` },
    complete: true,
  };
}

/**
 * Runs the program in a directory against an engine in memory, and gives all that the engine was told.
 * Options: `dryRun`, `answer(goal, run)` (undefined leaves it to `echo`), `invoke(request)`, `provider`, `spec`, and
 * `after(run)`, which is called before the run is closed.
 */
export async function runProgram(root, options = {}) {
  const { dryRun = false } = options;
  const seen = { goals: [], outputs: new Map(), invokes: [], logs: [], printed: "" };
  const results = new Map();
  const emit = (event) => {
    if (event.event === "print") seen.printed += event.text;
    else seen.logs.push(event);
  };
  const services = {
    async invoke(request) {
      seen.invokes.push(request);
      return options.invoke ? options.invoke(request) : request.args;
    },
    withProvider: async (_pkg, _choice, use) => options.provider && use(options.provider),
    resource: (urn) => results.get(urn),
  };
  const run = programSource({
    project: "test",
    stack: "dev",
    root,
    main: "index.ts",
    config: {},
    secretConfigKeys: [],
    parallel: 8,
    sdk: "embedded",
    nodeRuntime: false,
    packages: {},
    stamp: {},
    emit,
    ...options.spec,
  }).run({ dryRun, services });
  try {
    for await (const declaration of run) {
      if (declaration.kind === "outputs") {
        seen.outputs.set(declaration.urn, declaration);
        declaration.done();
        continue;
      }
      const { goal } = declaration;
      seen.goals.push(goal);
      results.set(goal.urn, options.answer?.(goal, run) ?? echo(goal, dryRun));
      declaration.done(results.get(goal.urn));
    }
    seen.ending = run.ending();
    await options.after?.(run);
  } finally {
    await run.close();
  }
  const goal = (name) => seen.goals.find(({ urn }) => urn.endsWith(`::${name}`));
  return { ...seen, goal, stackOutputs: seen.outputs.get(seen.goals[0]?.urn)?.outputs };
}
