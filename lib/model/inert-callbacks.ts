/**
 * Whether an `apply` callback surely declares nothing, so that skipping it casts no doubt. That holds for those with
 * which Pulumi's generated packages convert values, and for one whose text only computes: it calls nothing but the
 * language's own functions, and assigns to nothing outside. Strings are read as if they were code, which errs towards
 * doubt. The launcher of an installed SDK embeds this function's text, so it may use nothing outside itself.
 */
export function declaresNothing(callback: (value: never) => unknown): boolean {
  const builtIn: unknown[] = [JSON.stringify, JSON.parse, String, Number, Boolean, encodeURIComponent];
  if (builtIn.includes(callback) || callback.name.endsWith("ProvideDefaults")) return true;
  const text = callback.toString();
  if (/^\(?a\)? ?=> ?get\w+\(a, ?opts\)$/.test(text)) return true;
  const code = text
    .replace(/^(async )?function\b[\w$ ]*\(/, "(")
    .replace(/\bnew (URL|URLSearchParams|Date|Error|Set|Map|RegExp)\(/g, "(")
    .replace(/\b(const|let|var) ([\w$]+|\[[^\]=]*\]|\{[^}=]*\}) ?=/g, "");
  if (
    /\[native code\]|\b(new|await|yield|import|delete|class)\b|(?<!:)\/\/|\/\*|\$\{[^}]*`|(?<![=!<>])=(?![=>])/.test(
      code,
    )
  )
    return false;
  const tags = code.split("`").filter((_part, index, parts) => index % 2 === 0 && index < parts.length - 1);
  if (tags.some((before) => /[\w$)\]]\s*$/.test(before) && !/\b(return|interpolate)\s*$/.test(before))) return false;
  const keyword = /^(if|for|while|switch|catch|return|typeof|throw|async|function|of|in)$/;
  const global =
    /^(String|Number|Boolean|parseInt|parseFloat|btoa|atob|(en|de)codeURI(Component)?|(JSON|Math|console)\.\w+|Object\.(keys|values|entries|fromEntries)|Array\.isArray|Buffer\.from|(cairn|pulumi)\.(secret|log\.\w+))$/;
  const method =
    /^(to(String|Fixed|LowerCase|UpperCase|ISOString|Sorted)|trim(Start|End)?|pad(Start|End)|(starts|ends)With|split|slice|substring|join|concat|includes|indexOf|lastIndexOf|at|charAt|repeat|match|test|flat|replace(All)?|map|flatMap|filter|find|some|every|sort)$/;
  const parameters = new Set(
    [...code.matchAll(/^(?:async )?\([^()]*\)|\([^()]*\)\s*=>|[\w$]+\s*=>/g)].flatMap(
      ([list]) => list.match(/[\w$]+/g) ?? [],
    ),
  );
  // A function that is passed by name could be anything.
  if (
    /\.(map|flatMap|filter|find|some|every|sort|toSorted)\(\s*(?!(String|Number|Boolean)\))[\w$.]+\s*[,)[]/.test(code)
  )
    return false;
  if (/\.replace(All)?\(.*,\s*[A-Za-z_$][\w$.]*\s*\)/.test(code)) return false;
  return [...code.matchAll(/([)\]"'`/]?)([\w$.?]*)\s*\(/g)].every(([, closer = "", callee = ""]) => {
    const [root = "", ...members] = callee.split(/\??\./);
    const isChained = closer !== "" && root === "";
    if (members.length === 0 && /^\?*$/.test(root)) return !/[)\]]/.test(closer);
    if (keyword.test(callee) || global.test(callee)) return true;
    return (isChained || parameters.has(root)) && method.test(members.at(-1) ?? "");
  });
}
