import { KNOW_ABSENT_OUTPUTS } from "./absent-outputs.ts";
import { TRACK_CALLBACKS } from "./callback-tracking.ts";
import { SAVE_TIME } from "./installed-speed.ts";

/** What the launcher reads from its standard input. */
export interface Launch {
  /** The directory of `@pulumi/pulumi`. */
  sdk: string;
  /** The arguments of its `cmd/run`. */
  args: string[];
  env: Record<string, string>;
  /** A file to make once the program has run out of work, which tells that from an early `process.exit`. */
  drained: string;
  /** A file for the callbacks that it skipped. */
  skipped: string;
  /** Whether the program is CommonJS in a project with no `tsconfig.json`, and so unlikely to load TypeScript. */
  plainJavaScript: boolean;
  debug: boolean;
}

/**
 * A CommonJS script that starts an installed SDK's `cmd/run`, under `node` or Cairn's runtime.
 *
 * Since the SDK reports its end even when promises hang, that report is held back in such a case: it would allow deletes.
 * Errors are formatted without colour: Node 22 loops for ever when it colours a stack with the SDK's mapped paths.
 */
export const LAUNCHER = `
let input = "";
process.stdin.setEncoding("utf8").on("data", (text) => (input += text)).on("end", () => {
  const { sdk, args, env, drained, skipped, plainJavaScript, debug } = JSON.parse(input);
  Object.assign(process.env, env);
  process.argv = [process.argv[0], sdk + "/cmd/run", ...args];
  process.once("beforeExit", () => require("node:fs").writeFileSync(drained, ""));
  if (!debug) ${SAVE_TIME}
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
  ${TRACK_CALLBACKS}
  ${KNOW_ABSENT_OUTPUTS}
  require(sdk + "/cmd/run");
});
`;
