import { File, readFileSync } from "cairn/builtin";

// The call blocks until the provider answers, so its result is a plain value and can decide what is declared.
const sites = readFileSync({ path: "sites.txt" }).content.split("\n").filter(Boolean);

export const paths = sites.map(
  (site, index) => new File(site, { path: `out/${site}.conf`, content: `listen ${8080 + index};\n` }).path,
);
