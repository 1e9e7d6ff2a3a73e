// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are HCL

/** Small values of each kind, with the odd ones that functions treat specially. */
const LEAVES = {
  string: [
    '""',
    '"a"',
    '"a,b"',
    '"Hello World"',
    '"12"',
    '"é😀"',
    '"true"',
    '" x\\n"',
    "local.u.s",
    '"id-${local.u.s}"',
    'sensitive("s")',
    "tostring(null)",
  ],
  number: ["0", "1", "2", "3", "-1", "10", "0.5", "2.75", "1e21", "local.u.n", "sensitive(2)"],
  bool: ["true", "false", "true", "false", "local.u.b", "sensitive(true)"],
  list: [
    "[]",
    '["a", "b"]',
    '["b", "", "b"]',
    "[1, 2, 3]",
    '[1, "a"]',
    "[true, false]",
    '["a", null]',
    "[[1], [2, 3]]",
    "[{ a = 1 }, { a = 2 }]",
    'tolist(["x", "a"])',
    "tolist([3, 1])",
    'toset(["b", "a"])',
    '["a", local.u.s]',
    '[sensitive("a"), "b"]',
    'sensitive(["a"])',
    "local.u.l",
    "local.u.t",
    "local.u.e",
  ],
  map: [
    "{}",
    "{ a = 1 }",
    '{ b = "x", a = true }',
    '{ a = ["x"], b = [] }',
    "{ a = null }",
    "tomap({ a = 1, c = 2 })",
    "{ a = local.u.s }",
    "{ a = sensitive(1), b = 2 }",
    "local.u.m",
    "local.u.o",
  ],
};

/** Forms that give each kind. A capital letter after `@` stands for a smaller expression; A is of any kind. */
const FORMS = {
  string: `upper(@S); lower(@S); title(@S); trimspace(@S); chomp(@S); strrev(@S); trim(@S, @S); trimprefix(@S, @S); trimsuffix(@S, @S); substr(@S, @N, @N)
    replace(@S, @S, @S); join(@S, @L); format("%s-%v", @S, @A); format("%5.1f", @N); jsonencode(@A); yamlencode(@A); base64encode(@S); urlencode(@S); md5(@S)
    tostring(@A); coalesce(@S, @S); "\${@S}/\${@N}"; "%{ for x in @L }\${x},%{ endfor }"; element(@L, @N); lookup(@M, "a", @A); one(@L); (@B ? @S : @A)
    try(@L[0], @S); @M.a; @L[@N]; @M[@S]; cidrhost("10.0.0.0/24", @N); base64gzip(@S); basename(@S)`,
  number: `(@N + @N); (@N - @N); (@N * @N); (@N / 7); (@N % 3); length(@L); length(@A); abs(@N); ceil(@N); floor(@N); min(@N, @N); max(@L...); sum(@L)
    index(@L, @A); tonumber(@A); signum(@N); parseint(@S, 16); (@B ? @N : @N)`,
  bool: `(@A == @A); (@A != null); (@N < @N); (@N >= @N); (@B && @B); (@B || @B); !@B; contains(@L, @A); can(@A); alltrue(@L); anytrue(@L); startswith(@S, @S)
    endswith(@S, @S); strcontains(@S, @S); tobool(@A); issensitive(@A)`,
  list: `[@A, @A]; concat(@L, @L); flatten([@L, @A]); distinct(@L); compact(@L); reverse(@L); sort(@L); slice(@L, 0, @N); chunklist(@L, @N); keys(@M); values(@M)
    tolist(@L); toset(@L); setunion(@L, @L); setintersection(@L, @L); setsubtract(@L, @L); setproduct(@L, @L); split(@S, @S); coalescelist(@L, @L); range(@N)
    formatlist("%v%v", @L, @A); regexall("[a-z]", @S); matchkeys(@L, @L, @L); [for x in @L : x if @B]; [for k, v in @M : [k, v]]; @A[*]; @L[*].a; (@B ? @L : @L)
    coalesce(@L, @L)`,
  map: `{ a = @A, b = @A }; { (@S) = @A }; merge(@M, @M); merge(@M, @A); tomap(@M); zipmap(@L, @L); transpose(@M); { for k, v in @M : k => @A }
    { for x in @L : x => x... }; (@B ? @M : @M); jsondecode(jsonencode(@M)); yamldecode(yamlencode(@M)); nonsensitive(@M); coalesce(@M, @M)`,
};

const KINDS = { S: "string", N: "number", B: "bool", L: "list", M: "map" };

/** Distinct random expressions, the same for the same seed. Most are well typed. */
export function generate(seed, count) {
  let state = seed;
  const random = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = (items) => items[random(items.length)];
  const anyKind = () => pick(Object.values(KINDS));
  const form = (kind, depth) =>
    pick(FORMS[kind].split(/; |\n\s*/)).replace(/@([A-Z])/g, (_, letter) => {
      const inner = letter === "A" || random(25) === 0 ? anyKind() : KINDS[letter];
      if (random(50) === 0) return pick(["null", "jsondecode(local.u.s)"]);
      return depth > 0 && random(3) === 0 ? form(inner, depth - 1) : pick(LEAVES[inner]);
    });
  const made = new Set();
  while (made.size < count) made.add(form(anyKind(), 2));
  return [...made];
}
