import { expect, test } from "bun:test";
import fc from "fast-check";
import { MaskedStream, maskedJson } from "../../lib/cli/masking.ts";
import { KnownSecrets } from "../../lib/model/known-secrets.ts";

function knowing(...texts) {
  const secrets = new KnownSecrets();
  for (const text of texts) secrets.add(text);
  return secrets;
}

test("printed text is masked the same wherever it is cut", () => {
  const texts = ["correct-horse", "-----BEGIN-----\nAAAA\nBBBB\n-----END-----\n", "a\nb\nlong tail", "pin42"];
  const secrets = knowing(...texts);
  const pieces = fc.array(fc.constantFrom(...texts, "plain\n", "a\n", "-----BEGIN-----\n"), { minLength: 2 });
  fc.assert(
    fc.property(pieces, fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 }), (parts, sizes) => {
      const whole = parts.join(" ");
      const stream = new MaskedStream(secrets);
      let shown = "";
      for (let at = 0, turn = 0; at < whole.length; turn++) {
        const size = sizes[turn % sizes.length];
        shown += stream.push(whole.slice(at, at + size));
        at += size;
      }
      expect(shown + stream.end()).toBe(secrets.redact(whole));
    }),
    { seed: 3, numRuns: 300 },
  );
});

test("a line that can be no part of a secret is shown at once", () => {
  expect(new MaskedStream(knowing("first\nsecond")).push("hello\nfirst\n")).toBe("hello\n");
});

test("colours do not hide a secret from masking", () => {
  expect(new MaskedStream(knowing("pin42")).push("pin: \x1b[33mpin42\x1b[39m\n")).toBe("pin: [secret]\n");
});

test("JSON keeps the fields that scripts match on, and masks all else", () => {
  const document = {
    action: "create",
    message: "said create",
    outputs: { name: "create", deep: [{ code: "create" }] },
  };
  expect(JSON.parse(maskedJson(document, knowing("create")))).toEqual({
    action: "create",
    message: "said [secret]",
    outputs: { name: "[secret]", deep: [{ code: "[secret]" }] },
  });
});

test("JSON holds no raw control character, and reads back the same", () => {
  const text = maskedJson(["\x9b\x7f\u202e"], undefined);
  expect(text).toMatch(/^[ -~]+$/);
  expect(JSON.parse(text)).toEqual(["\x9b\x7f\u202e"]);
});
