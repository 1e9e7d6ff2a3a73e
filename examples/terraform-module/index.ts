import { File } from "cairn/builtin";
import { cidrhost } from "cairn/hcl";
import * as site from "cairn/modules/site";

// A transform reaches the resources inside the module, without an edit to its files.
const docs = new site.Module(
  "docs",
  { outputDir: "public", pages: { index: { title: "Welcome" }, faq: { title: "Questions", draft: true } } },
  {
    transforms: [
      ({ name, props, opts }) =>
        name === 'docs.page["index"]' ? { props: { ...props, filePermission: "0644" }, opts } : undefined,
    ],
  },
);

new File("hosts", { path: "hosts", content: docs.release.apply((name) => `${cidrhost("10.0.0.0/24", 5)} ${name}\n`) });

export const pages = docs.pagePaths;
