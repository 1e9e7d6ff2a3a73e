/** Holds a stack with one step open. For each line that it reads it tries to write, and prints what came of it. */
import { openBackend } from "../../lib/state/backends.ts";
import { begin, contextFor, failure, finish, resource, writing } from "./support.ts";

const [address, home, stack] = process.argv.slice(2);
const run = await writing(contextFor(await openBackend(address, "/", process.env), home, { stack }));
await run.append([...finish(1), ...begin(2)]);
console.log("holding");
for await (const line of console) {
  if (line === "append") console.log(await failure(run.append(finish(2))));
  if (line === "commit") console.log(await failure(run.commit(resource(99))));
}
