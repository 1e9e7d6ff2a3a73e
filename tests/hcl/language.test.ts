// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are HCL
import { describe, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compareSync } from "bcryptjs";
import { plainFunctions } from "../../lib/hcl/api.ts";
import { bodyContent } from "../../lib/hcl/body.ts";
import { evaluate, evaluateConstant } from "../../lib/hcl/evaluate.ts";
import { parseExpression, parseFile } from "../../lib/hcl/parse.ts";
import { toPlain } from "../../lib/hcl/plain.ts";
import { referencesIn } from "../../lib/hcl/references.ts";
import { HclError, sourceText } from "../../lib/hcl/source.ts";
import { CONCEALED, mark, SENSITIVE, stringValue } from "../../lib/hcl/value.ts";
import { directories } from "../support/project.ts";
import { root } from "../support/tools.ts";
import { hostAt, scopeAt, writeFiles } from "./scope.ts";

const dir = directories()();
writeFiles(dir, { "again.tftpl": '${templatefile("again.tftpl", {})}', "bad.tftpl": "one\n  ${nope}\n" });
const run = (text, scope = scopeAt(dir)) => evaluate(parseExpression({ name: "main.tf", text }), scope);

function problems(work) {
  try {
    work();
  } catch (error) {
    if (error instanceof HclError) return error.problems;
    throw error;
  }
  throw new Error("it did not fail");
}
const syntaxProblems = (text, name = "main.tf") => problems(() => parseFile({ name, text }));

describe("errors", () => {
  test("a fault has its place and its line", () => {
    expect(problems(() => run('[\n  1,\n  upper(["a"]),\n]'))).toEqual([
      {
        code: "hcl_invalid",
        at: "main.tf:3:9",
        message:
          'argument 1 of upper is invalid: a string is required, not a tuple\n3 |   upper(["a"]),\n  |         ^^^^^',
      },
    ]);
  });

  test("the faults of an expression come together, once for each place", () => {
    expect(problems(() => run("[{}.a, [for x in [1, 2] : x.b]]")).map(({ at }) => at)).toEqual([
      "main.tf:1:2",
      "main.tf:1:28",
    ]);
  });

  test("each block with bad syntax is reported", () => {
    const text = 'a "x" {\n  b = 1 +\n}\n\nfine {\n}\n\nc {\n  d = "open\n}\n';
    expect(syntaxProblems(text).map(({ code, at }) => `${code} ${at}`)).toEqual([
      "hcl_syntax main.tf:2:10",
      "hcl_syntax main.tf:9:7",
    ]);
  });

  test.each([
    ["a = 'x'", "double quotes"],
    ["a = “x”", "typographic"],
    ["a =\u00a01", "invisible"],
    ["a = 1\rb = 2\r", "line endings"],
    ["\uFFFD\uFFFDa\0 \0=\0", "UTF-8"],
    ['a = "C:\\dir"', "write two"],
    ["a { b = 1, c = 2 }", "its own line"],
    ["a = <<EOT \nEOT\n", "not even a space"],
    ["```hcl\na = 1\n```\n", "Markdown"],
    ["a = [\n<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> theirs\n]\n", "Keep one side"],
  ])("%j has a hint that names the cause", (text, hint) => {
    expect(syntaxProblems(text)[0].hint).toContain(hint);
  });

  test("a template's fault is at its own line", () => {
    expect(problems(() => run('templatefile("bad.tftpl", {})'))[0].at).toBe("bad.tftpl:2:5");
  });

  test.each([
    "cidrhost(secret, 1)",
    "jsondecode(secret)",
    'yamldecode("a: *${secret}")',
    "lookup({}, secret)",
    "lookup({}, secret, local.u.s, 1)",
    "{}[secret]",
    "tomap({ a = 1 })[secret]",
    "{ for x in [secret, secret] : x => 1 }",
    'regex("(${secret}", local.u.s)',
    "file(secret)",
    'templatestring("$${${secret}}", {})',
    "templatefile(secret, {})",
    "try(tonumber(secret), timeadd(secret, secret))",
    "transpose({ (secret) = null })",
    "max({ (secret) = 1 })",
    "tolist([{ (secret) = 1 }, []])",
  ])("the error of %s does not show a sensitive value", (text) => {
    const scope = scopeAt(dir);
    const secret = { value: mark(stringValue("hunter2"), SENSITIVE), used: 0 };
    const resolve = (reference) => (reference.root === "secret" ? secret : scope.resolve(reference));
    expect(JSON.stringify(problems(() => run(text, { ...scope, resolve })))).not.toContain("hunter2");
  });
});

describe("limits", () => {
  const thousand = "range(1000)";
  test.each([
    ["brackets", "[".repeat(600) + "]".repeat(600)],
    ["a chain of operators", Array(600).fill("1").join(" + ")],
    ["templates", `${'"${'.repeat(600)}1${'}"'.repeat(600)}`],
    ["JSON", `jsondecode("${"[".repeat(600)}")`],
    ["a number", "1e999999999"],
    ["a product", `try(setproduct(${thousand}, ${thousand}, ${thousand}), [])`],
    ["a width", 'can(format("%999999999s", ""))'],
    ["an indent", 'indent(1e12, "a\\nb")'],
    ["loops", `try([for l in [${thousand}] : [for a in l : [for b in l : [for c in l : 0]]]], 1)`],
    ["a template that renders itself", 'try(templatefile("again.tftpl", {}), "")'],
  ])("%s past the limit is refused, also inside try", (_, text) => {
    expect(problems(() => run(text))[0].code).toBe("hcl_limit");
  });

  test("a pattern of fileset can't expand without bound", () => {
    expect(problems(() => run(`fileset(".", "${"{a,b}".repeat(14)}")`))).toMatchObject([{ code: "hcl_limit" }]);
  });
});

describe("files", () => {
  const attributes = (text, name) =>
    Array.from(bodyContent(parseFile({ name, text })).attributes, ([key, { expression }]) => [
      key,
      toPlain(evaluateConstant(expression)),
    ]);

  test.each([
    ["a.tfvars", '# note\na = [\n  1, // one\n]\nb = { c = "$${d}"\n}\n'],
    ["a.tfvars.json", '{\n"//": "note",\n"a": [1],\n"b": {"c": "${d}"}\n}\n'],
  ])("%s reads the same with a byte order mark, CRLF, or no last line break", (name, text) => {
    for (const saved of [text, `\uFEFF${text}`, text.replaceAll("\n", "\r\n"), text.trimEnd()])
      expect(attributes(saved, name)).toEqual([
        ["a", [1]],
        ["b", { c: "${d}" }],
      ]);
  });

  test("JSON spells labels as keys, and repeated blocks as arrays", () => {
    const text = '{"resource": [{"a": {"x": {}, "y": [{}, {}]}}, {"b": {"z": {"n": 1}}}], "other": 1}';
    const { attributes, blocks } = bodyContent(parseFile({ name: "a.tf.json", text }), (name) =>
      name === "resource" ? 2 : undefined,
    );
    expect(blocks.map(({ labels }) => labels.join("."))).toEqual(["a.x", "a.y", "a.y", "b.z"]);
    expect([...attributes.keys()]).toEqual(["other"]);
  });

  test("references leave out the names that a for binds", () => {
    const expression = parseExpression({
      name: "a",
      text: '[for x in x.all : "${x.id}${var.a[0].b[local.i]}" if f(y.*.z)]',
    });
    expect(referencesIn(expression).map(({ range }) => sourceText(range))).toEqual([
      "x.all",
      "var.a[0].b",
      "local.i",
      "y",
    ]);
  });
});

describe("what OpenTofu can't show", () => {
  test("uuid, timestamp and bcrypt have values outside a preview", () => {
    const [uuid, time, hash] = toPlain(run('[uuid(), timestamp(), bcrypt("pw", 4)]', scopeAt(dir, false)));
    expect(uuid).toMatch(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/);
    expect(Math.abs(Date.parse(time) - Date.now())).toBeLessThan(60_000);
    expect([hash.slice(0, 7), compareSync("pw", hash)]).toEqual(["$2a$04$", true]);
  });

  test("a secret of Cairn's spreads, and is not sensitive to the configuration", () => {
    const scope = { ...scopeAt(dir), resolve: () => ({ value: mark(stringValue("a"), CONCEALED), used: 0 }) };
    const { items } = run("[upper(s), { a = 1 }[s], nonsensitive(s), issensitive(s)]", scope);
    expect(items.map(({ marks }) => marks)).toEqual([CONCEALED, CONCEALED, 0, 0]);
    expect(items[3].value).toBe(false);
  });

  test("an unknown keeps the marks of what it is made from", () => {
    expect(run('[upper(sensitive(local.u.s)), local.u.m[sensitive("a")]]').items.map(({ marks }) => marks)).toEqual([
      SENSITIVE,
      SENSITIVE,
    ]);
  });

  test("what a provider's function throws passes through try", () => {
    const signal = new Error("wait");
    const callee = {
      parameters: [],
      returns: "string",
      call: () => {
        throw signal;
      },
    };
    const scope = { resolve() {}, function: (name) => (name === "provider::a::b" ? callee : undefined) };
    expect(() => run("try(provider::a::b(), 1)", scope)).toThrow(signal);
  });
});

describe("cairn/hcl", () => {
  const functions = plainFunctions(hostAt(dir));

  test("takes and gives plain values", () => {
    expect(functions.cidrsubnet("10.0.0.0/16", 8, 1)).toBe("10.0.1.0/24");
    expect(functions.merge({ a: 0.1, b: undefined }, undefined, { c: [null] })).toEqual({ a: 0.1, c: [null] });
    expect(functions.range(2, undefined)).toEqual([0, 1]);
    expect(() => functions.upper(Promise.resolve("a"))).toThrow("argument 1 of upper is invalid");
  });

  test("a value that is not plain data gets a hint about Outputs, and another bad argument none", () => {
    const hintFor = (argument) => {
      try {
        functions.upper(argument);
      } catch (error) {
        return error.problems.map(({ hint }) => hint);
      }
    };
    expect(hintFor([Promise.resolve("a")])).toEqual(["For an Output, call the function inside apply."]);
    expect(hintFor(["a"])).toEqual([undefined]);
  });

  test("declares exactly what it exports", () => {
    const declared = readFileSync(join(root, "lib/hcl/api-types.ts"), "utf8").match(/(?<=declare function )\w+/g);
    expect(declared).toEqual(Object.keys(functions).sort());
  });
});
