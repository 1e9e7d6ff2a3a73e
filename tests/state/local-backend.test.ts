import { describe, expect, setDefaultTimeout, test } from "bun:test";
import { directories } from "../support/project.ts";
import { contract, groupsFor } from "./contract.ts";
import { faultyDisk } from "./faulty-disk.ts";

setDefaultTimeout(120_000);
const directory = directories();

describe("the local backend", () => {
  const start = () => {
    const disk = faultyDisk();
    return {
      url: directory(),
      disk,
      crash: () => disk.fillAfter(20),
      start: () => disk.fillAfter(Infinity),
      stop() {},
    };
  };
  contract(start, ({ machine, newStack, server }) => {
    test("1,000 creates share fewer than 100 syncs on a slow disk", async () => {
      const { disk } = server();
      disk.syncMs = 10;
      const syncs = await groupsFor(await machine(newStack()), () => disk.syncs);
      disk.syncMs = 0;
      expect(syncs).toBeWithin(1, 100);
    });
  });
});
