import { PROJECT_FILE } from "./project.ts";

const PROGRAM = `import * as cairn from "cairn";
import { File } from "cairn/builtin";

// "cairn config set who Ada" changes this.
const who = new cairn.Config().get("who") ?? "world";

const greeting = new File("greeting", { path: "out/hello.txt", content: \`Hello, \${who}!\\n\` });

export const path = greeting.path;
`;

/** The files of a new project, by name. The project file is last: once it is there, the project is whole. */
export function starterFiles(name: string): [name: string, content: string][] {
  const project = `name: ${/^[A-Za-z]/.test(name) && !/^null$/i.test(name) ? name : JSON.stringify(name)}

# "cairn provider add hashicorp/random" adds a provider.
providers: {}
`;
  return [
    ["index.ts", PROGRAM],
    [
      ".gitignore",
      "# Local state, which needs a backup of its own, and types for the editor.\n.cairn/\nnode_modules/\nout/\n",
    ],
    [PROJECT_FILE, project],
  ];
}
