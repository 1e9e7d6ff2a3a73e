/** What the launcher reads from its standard input. Config goes this way, as it holds secrets and may be large. */
export interface Launch {
  /** The directory of `@pulumi/pulumi`. */
  sdk: string;
  /** The arguments of its `cmd/run`. */
  args: string[];
  env: Record<string, string>;
  /** A file to make once the program has run out of work, which tells that from an early `process.exit`. */
  drained: string;
  debug: boolean;
}

/**
 * A CommonJS script that starts an installed SDK's `cmd/run`, under `node` or Cairn's runtime.
 *
 * Unless `debug` is set it drops debug logs, of which the SDK sends six for each resource, one at a time. And since
 * the SDK reports its end even when promises hang, that report is held back in such a case: it would allow deletes.
 * Errors are formatted without colour: Node 22 loops for ever when it colours a stack with the SDK's mapped paths.
 */
export const LAUNCHER = `
let input = "";
process.stdin.setEncoding("utf8").on("data", (text) => (input += text)).on("end", () => {
  const { sdk, args, env, drained, debug } = JSON.parse(input);
  Object.assign(process.env, env);
  process.argv = [process.argv[0], sdk + "/cmd/run", ...args];
  process.once("beforeExit", () => require("node:fs").writeFileSync(drained, ""));
  if (!debug) require(sdk + "/log").debug = () => Promise.resolve();
  const settings = require(sdk + "/runtime/settings");
  const reportEnd = settings.signalAndWaitForShutdown;
  settings.signalAndWaitForShutdown = () => {
    const [hanging, message] = require(sdk + "/runtime/debuggable").leakedPromises();
    if (hanging.size === 0) return reportEnd();
    console.error(message);
    process.exit(1);
  };
  if (require("node:fs").existsSync(sdk + "/cmd/run/error.js")) {
    const errors = require(sdk + "/cmd/run/error");
    const describe = errors.defaultErrorMessage;
    errors.defaultErrorMessage = (error) => (error?.stack ? require("node:util").inspect(error) : describe(error));
  }
  require(sdk + "/cmd/run");
});
`;
