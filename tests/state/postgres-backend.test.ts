import { expect, setDefaultTimeout, test } from "bun:test";
import { lockStack } from "../../lib/state/open-stack.ts";
import { startPostgres } from "../support/postgres.ts";
import { suiteNeeding, tool } from "../support/tools.ts";
import { contract, FIXTURE_KEY, fixture } from "./contract.ts";
import { commitAll, failure, keysIn, resource, writing } from "./support.ts";

setDefaultTimeout(120_000);

suiteNeeding([tool("postgres"), tool("openssl")], "the PostgreSQL backend", () => {
  contract(
    () => startPostgres({ tls: true }),
    ({ machine, newStack, server }) => {
      test("TLS is used where the server has it, and verified when that is asked for", async () => {
        const { url, ca, sql } = server();
        const exists = async (address) => failure((await machine("dev", { url: address })).store.exists());
        expect(await exists(`${url}?sslmode=verify-full&sslrootcert=${ca}`)).toBe("no error");
        expect(
          sql(
            "SELECT bool_and(ssl) FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = 'cairn'",
          ),
        ).toBe("t");
        expect(await exists(`${url}?sslmode=verify-full`)).toBe("backend_unavailable");
        const otherName = `${url.replace("127.0.0.1", "localhost")}?sslrootcert=${ca}`;
        expect(await exists(`${otherName}&sslmode=verify-full`)).toBe("backend_unavailable");
        expect(await exists(`${otherName}&sslmode=verify-ca`)).toBe("no error");
        expect(await exists(`${url}?sslmode=disable`)).toBe("no error");
      });

      test("version 1 of the tables opens, and a newer one is refused", async () => {
        const { sql, url } = server();
        const bytes = (name) => `'\\x${fixture(`state/test/dev/${name}`).toString("hex")}'`;
        sql(`CREATE SCHEMA one; SET search_path = one; ${fixture("postgres.sql")}
          INSERT INTO cairn_history VALUES (1, 'current.jsonl', ${bytes("snapshot.jsonl")});
          INSERT INTO cairn_journal (stack, bytes) VALUES (1, ${bytes("journal")})`);
        const context = await machine("dev", { url: `${url}?schema=one`, env: FIXTURE_KEY });
        await (await writing(context))[Symbol.asyncDispose]();
        expect(await keysIn(context)).toEqual({ made: [1, 2], open: [3, 4] });
        sql("UPDATE one.cairn_stacks SET version = 2");
        expect([await failure(keysIn(context)), await failure(writing(context))]).toEqual([
          "format_too_new",
          "format_too_new",
        ]);
      });

      test("a schema or a table that is not there is no empty stack", async () => {
        const inSchema = (name) => machine("dev", { url: `${server().url}?schema=${name}` });
        expect(await failure(keysIn(await inSchema("typo")))).toBe("backend_refused");
        server().sql("CREATE SCHEMA hurt");
        await commitAll(await inSchema("hurt"), resource(1));
        server().sql("DROP TABLE hurt.cairn_journal");
        expect(await failure(keysIn(await inSchema("hurt")))).toBe("backend_damaged");
        expect(await failure(writing(await inSchema("hurt")))).toBe("backend_damaged");
      });

      test("each schema has stacks of its own", async () => {
        server().sql('CREATE SCHEMA "Team B"');
        const context = await machine(newStack(), { url: `${server().url}?schema=Team%20B` });
        await using _ = await lockStack(await machine(context.stack), "up");
        await commitAll(context, resource(1));
        expect(await context.backend.stacks("test")).toEqual([context.stack]);
      });
    },
  );
});
