/**
 * A part of the launcher, which turns off what Pulumi's SDK does for its own debugging at a great cost to each run.
 * `sdk` is the directory of `@pulumi/pulumi`. A part that this release of the SDK lacks is passed over.
 *
 * - It sends six debug logs for each resource, one at a time.
 * - It formats a stack, through source maps, for each of some thirty promises of a resource, in case one should leak.
 * - It takes each resource's whole stack twice, and maps every frame. Cairn reads only the program's own frame.
 * - It loads the TypeScript compiler in case a function is serialized. That is put off until one is.
 * - It loads the TypeScript compiler for a program in JavaScript (`plainJavaScript`). That is put off until a file needs it.
 */
export const SAVE_TIME = `{
  if (require("node:fs").existsSync(sdk + "/typescript-shim.js") && !process.versions.bun && !process.versions.deno) {
    const shim = require.resolve(sdk + "/typescript-shim.js");
    let compiler;
    const load = () => (delete require.cache[shim], require(shim));
    const standIn = new Proxy({}, { get: (_, key) => (compiler ??= load())[key] });
    require.cache[shim] = Object.assign(new module.constructor(shim), { filename: shim, loaded: true, exports: standIn });
  }

  require(sdk + "/log").debug = () => Promise.resolve();

  const debuggable = require(sdk + "/runtime/debuggable");
  const { debuggablePromise } = debuggable;
  if (!process.env.PULUMI_DEBUG_PROMISE_LEAKS) debuggable.debuggablePromise = (promise, context) => {
    const { stackTraceLimit, prepareStackTrace } = Error;
    Error.stackTraceLimit = Error.prepareStackTrace = undefined;
    try {
      return debuggablePromise(promise, context);
    } finally {
      Error.stackTraceLimit = stackTraceLimit;
      Error.prepareStackTrace = prepareStackTrace;
    }
  };

  if (require("node:fs").existsSync(sdk + "/runtime/stackTrace.js") && !process.versions.bun) {
    const traces = require(sdk + "/runtime/stackTrace");
    const PROGRAM_FRAME = 3;
    const places = new Map();
    traces.marshalStackTrace = () => undefined;
    traces.getStackTrace = function getStackTrace(skip) {
      const { stackTraceLimit, prepareStackTrace } = Error;
      const probe = {};
      Error.stackTraceLimit = skip + PROGRAM_FRAME + 1;
      Error.prepareStackTrace = (_, frames) => frames[skip + PROGRAM_FRAME];
      Error.captureStackTrace(probe, getStackTrace);
      const frame = probe.stack;
      Object.assign(Error, { stackTraceLimit, prepareStackTrace });
      const key = String(frame);
      if (frame && !places.has(key)) {
        const mapped = prepareStackTrace ? prepareStackTrace(new Error(), [frame]) : "at " + key;
        const [, file, line, column] = /(?:at |\\()((?:file:|\\/).*):(\\d+):(\\d+)\\)?$/.exec(mapped) ?? [];
        places.set(key, file && { uri: file, line: Number(line), column: Number(column) });
      }
      return [...Array(PROGRAM_FRAME), places.get(key)];
    };
  }

  const { extensions } = require;
  const tsutils = require(sdk + "/tsutils");
  const { typeScriptRequireStrings } = tsutils;
  if (env.PULUMI_NODEJS_TYPESCRIPT === "true" && plainJavaScript && typeScriptRequireStrings && !process.versions.bun && !process.versions.deno) {
    process.env.PULUMI_NODEJS_TYPESCRIPT = "false";
    for (const extension of [".ts", ".tsx"]) extensions[extension] = (module, file) => {
      for (const each of [".ts", ".tsx"]) delete extensions[each];
      const { tsnodeRequire, typescriptRequire: compiler } = typeScriptRequireStrings();
      const own = require("node:module").createRequire(sdk + "/tsutils.js");
      const [major, minor] = own(compiler).version.split(".").map(Number);
      const recent = major * 100 + minor >= 407;
      const modules = { module: recent ? "nodenext" : "commonjs", moduleResolution: recent ? "nodenext" : "node" };
      const compilerOptions = { target: "ES2020", sourceMap: true, ...modules };
      own(tsnodeRequire).register({ compiler, skipProject: true, compilerOptions, transpileOnly: process.env.PULUMI_NODEJS_TRANSPILE_ONLY === "true" });
      return extensions[extension](module, file);
    };
  }
}`;
