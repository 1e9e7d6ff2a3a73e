import manifest from "./package.json" with { type: "json" };

interface Role {
  main(args: string[]): unknown;
}

/** The other parts that this one executable plays. `selfCommand` in lib/os/self.ts starts it as one of them. */
const roles: Record<string, () => Promise<Role>> = {
  "--role=script": () => import("./lib/host/script.ts"),
  "--role=reaper": () => import("./lib/os/reaper-role.ts"),
};

const args = process.argv.slice(2);
const [first = ""] = args;
const role = Object.hasOwn(roles, first) ? roles[first] : undefined;

// No top-level await: Deno takes a pending one, once nothing else is left to do, for a failure.
if (role) void role().then(({ main }) => main(args.slice(1)));
else if (first === "--version" && args.length === 1) console.log(manifest.version);
else void import("./lib/cli/main.ts").then(({ main }) => main(args));
