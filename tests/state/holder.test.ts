import { expect, test } from "bun:test";
import { isKnownDead, thisRun } from "../../lib/state/holder.ts";
import { until } from "../support/until.ts";

test.if(process.platform === "linux")("a holder that has ended is dead before anyone reaps it", async () => {
  // The shell becomes `sleep`, which never waits for the child that it inherits.
  await using parent = Bun.spawn(["sh", "-c", "sleep 0.2 & echo $!; exec sleep 60"]);
  const { value } = await parent.stdout.getReader().read();
  const holder = (pid) => ({ ...thisRun("up"), pid });
  await until(() => isKnownDead(holder(Number(Buffer.from(value).toString()))), 3000);
  expect(isKnownDead(holder(parent.pid))).toBe(false);
});
