import { describe, expect, setDefaultTimeout, test } from "bun:test";
import pg from "pg";
import { pgbouncer, startPooledPostgres } from "../support/postgres.ts";
import { suiteNeeding, tool } from "../support/tools.ts";
import { contract } from "./contract.ts";
import { commitAll, resource } from "./support.ts";

setDefaultTimeout(120_000);

suiteNeeding([tool("postgres"), pgbouncer], "the PostgreSQL backend behind PgBouncer", () => {
  describe.each(["session", "transaction"])("in %s mode", (mode) => {
    contract(
      () => startPooledPostgres(mode),
      ({ machine, newStack, server }) => {
        test("a run leaves no setting and no lock in the pool's sessions", async () => {
          const { url, sql } = server();
          sql("CREATE SCHEMA own");
          await commitAll(await machine(newStack(), { url: `${url}?schema=own` }), resource(1));
          // Open transactions hold several of the pool's sessions at once, the last ones used among them.
          const clients = Array.from({ length: 4 }, () => new pg.Client(url));
          for (const client of clients) {
            await client.connect();
            await client.query("BEGIN");
            const set =
              "SELECT name FROM pg_settings WHERE source = 'session' AND name !~ '^(application|client|transaction)'";
            expect((await client.query(set)).rows).toEqual([]);
          }
          for (const client of clients) await client.end();
          expect(sql("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'")).toBe("0");
        });
      },
    );
  });
});
