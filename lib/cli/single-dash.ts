/**
 * Terraform spells long flags with one dash. A parser of short flags would read `-chdir=other` as `-c hdir=other` and
 * `-out=plan` as `-o ut=plan`, and run the command on the wrong thing. So they are refused before parsing.
 */
import { usageError } from "./command.ts";

/** What to do instead, and the flags of Terraform and OpenTofu that it answers. */
const ADVICE: [advice: string, flags: string][] = [
  ["Use -C DIR.", "chdir config"],
  ["Use --yes.", "auto-approve force-copy"],
  ['Use "cairn plan --out FILE".', "out"],
  ["Use -c KEY=VALUE.", "var"],
  ['Keep values in the stack\'s config with "cairn config set", or pass -c KEY=VALUE.', "var-file"],
  ["Use --target ADDRESS, once for each address.", "target target-file"],
  ["Use --exclude ADDRESS, once for each address.", "exclude exclude-file"],
  ["Use --replace ADDRESS.", "replace"],
  ["Use --refresh or --no-refresh.", "refresh"],
  ['Use --refresh-only, or "cairn refresh".', "refresh-only"],
  ['Use --destroy, or "cairn destroy".', "destroy"],
  ['Use "cairn plan --detailed-exitcode".', "detailed-exitcode"],
  ["Use --parallel N.", "parallelism"],
  ["Use --lock-timeout TIME.", "lock-timeout"],
  ["A command that writes always takes the lock. --lock-timeout TIME waits for it.", "lock"],
  ["Without a terminal nothing is asked. Use --yes to approve.", "input"],
  ["Use --no-color.", "no-color"],
  ["Use --json.", "json"],
  ["Use --events FILE.", "json-into"],
  ["Use --help.", "help"],
  ['Use "cairn --version".', "version"],
  ["Use --show-secrets.", "show-sensitive"],
  ['Use "cairn output NAME", which prints a string as it is.', "raw"],
  ['Use "cairn up --plan FILE", or "cairn plan --show FILE".', "plan"],
  [
    "Use --backend URL to say where state is kept, and -s NAME for the stack.",
    "state state-out backend backend-config",
  ],
  ['Every version of the state is kept: "cairn stack history" lists them.', "backup backup-out"],
  ['Use "cairn stack copy" to move a stack to another backend.', "migrate-state reconfigure"],
  ['Use "cairn provider install --upgrade".', "upgrade"],
  ["Name the directory in CAIRN_PLUGIN_PATH.", "plugin-dir fs-mirror"],
  ['"cairn import" prints the code for what it adopts.', "generate-config-out"],
];

/** Terraform's other flags. Cairn has none like them, unless the command has one of the very same name. */
const WITHOUT_EQUIVALENT = `
  allow-missing check cloud compact-warnings concise consolidate-errors consolidate-warnings deprecation diff
  draw-cycles dry-run enable-plugin-cache filter force from-module get id ignore-remote-version junit-xml list lockfile
  module module-depth net-mirror no-tests or-create platform provider recursive suppress-forget-errors test-directory
  type update verbose write`.split(/\s+/);

/**
 * Refuses an argument that is a long flag with one dash. `known` holds the spellings of the options that apply, and
 * `command` is the command line that has the help for them.
 * @throws `usage`, naming Cairn's flag. It never repeats the value, which may be a secret.
 */
export function refuseSingleDash(arg: string, known: ReadonlySet<string>, command: string): void {
  const name = /^-([a-z][a-z-]+)(=|$)/.exec(arg)?.[1];
  if (name === undefined) return;
  const advice = adviceFor(name, known, command);
  if (advice) throw usageError(`-${name} is not an option: a long option starts with two dashes`, advice);
}

function adviceFor(name: string, known: ReadonlySet<string>, command: string): string | undefined {
  const listed = ADVICE.find(([, flags]) => flags.split(" ").includes(name))?.[0];
  // `--refresh`, `--config` and `--backend` exist, but do not take what Terraform's flags of those names do.
  if (known.has(`--${name}`) && !["refresh", "config", "backend"].includes(name)) return `Use --${name}.`;
  if (listed || !WITHOUT_EQUIVALENT.includes(name)) return listed;
  return `Cairn has no such option. "${command} --help" lists those that it has.`;
}
