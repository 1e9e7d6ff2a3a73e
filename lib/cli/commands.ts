import type { Command } from "./command.ts";

export interface Entry {
  /** One word, or a group and a word. */
  name: string;
  aliases?: string[];
  summary: string;
  /** A command's code is loaded only when it is used. */
  load(): Promise<Command>;
}

/** What each group of commands is for. */
export const GROUPS: Record<string, string> = {
  config: "read and set a stack's configuration",
  stack: "make, list, move and restore stacks",
  state: "look at and edit what is recorded",
  secrets: "manage the keys that open a stack's secrets",
  provider: "install, inspect and serve providers",
  module: "add and list Terraform modules",
  cache: "free the space that unpacked bundles take",
};

// biome-ignore format: one line for each command
export const COMMANDS: Entry[] = [
  // Starting
  { name: "init", summary: "start a project in this directory", load: async () => (await import("./init-command.ts")).init },

  // Deploying
  { name: "plan", aliases: ["preview"], summary: "show what up would change", load: async () => (await import("./plan-command.ts")).plan },
  { name: "up", aliases: ["apply"], summary: "plan, ask, and make the changes", load: async () => (await import("./up-command.ts")).up },
  { name: "destroy", summary: "delete every resource of the stack", load: async () => (await import("./up-command.ts")).destroy },
  { name: "refresh", summary: "record changes that were made outside Cairn", load: async () => (await import("./up-command.ts")).refresh },
  { name: "import", summary: "adopt an existing object, and print code for it", load: async () => (await import("./import-command.ts")).importObjects },
  { name: "recover", summary: "list or settle interrupted creates", load: async () => (await import("./recover-command.ts")).recover },

  // Reading
  { name: "output", summary: "print the stack's outputs", load: async () => (await import("./output-command.ts")).output },
  { name: "graph", summary: "draw the plan as DOT, Mermaid or an HTML page", load: async () => (await import("./graph-command.ts")).graph },
  { name: "console", summary: "browse resources and outputs, and call functions", load: async () => (await import("./console-command.ts")).browse },

  // Configuration
  { name: "config set", summary: "set a value or a secret", load: async () => (await import("./config-command.ts")).set },
  { name: "config get", summary: "print one value", load: async () => (await import("./config-command.ts")).get },
  { name: "config rm", summary: "remove a value", load: async () => (await import("./config-command.ts")).rm },
  { name: "config ls", summary: "list the stack's config", load: async () => (await import("./config-command.ts")).ls },

  // Stacks
  { name: "stack new", summary: "make a stack", load: async () => (await import("./stack-command.ts")).create },
  { name: "stack ls", summary: "list the stacks", load: async () => (await import("./stack-command.ts")).ls },
  { name: "stack rm", summary: "remove a stack's state and history", load: async () => (await import("./stack-command.ts")).rm },
  { name: "stack rename", summary: "give a stack another name or project", load: async () => (await import("./transfer-command.ts")).rename },
  { name: "stack history", summary: "list the versions of the state", load: async () => (await import("./stack-command.ts")).history },
  { name: "stack log", summary: "show or verify the audit log: who did what to which resource", load: async () => (await import("./audit-command.ts")).log },
  { name: "stack diff", summary: "show what differs between two versions of the state", load: async () => (await import("./audit-command.ts")).diff },
  { name: "stack restore", summary: "put back an earlier version, or rebuild a damaged state", load: async () => (await import("./stack-command.ts")).restore },
  { name: "stack accept", summary: "go on from a state that was rolled back or forked", load: async () => (await import("./stack-command.ts")).accept },
  { name: "stack copy", summary: "copy a stack and its history to another backend", load: async () => (await import("./stack-command.ts")).copy },
  { name: "stack export", summary: "print the state in Pulumi's format or in Terraform's", load: async () => (await import("./export-import-command.ts")).exportCommand },
  { name: "stack import", summary: "take the state from an export or a terraform.tfstate", load: async () => (await import("./export-import-command.ts")).importCommand },

  // State
  { name: "state ls", summary: "list the recorded resources", load: async () => (await import("./state-view-command.ts")).ls },
  { name: "state show", summary: "print what is recorded of a resource", load: async () => (await import("./state-view-command.ts")).show },
  { name: "state mv", summary: "rename a recorded resource", load: async () => (await import("./state-edit-command.ts")).move },
  { name: "state move", summary: "move resources to another stack", load: async () => (await import("./transfer-command.ts")).move },
  { name: "state rm", summary: "forget resources, and leave their objects", load: async () => (await import("./state-edit-command.ts")).remove },
  { name: "state protect", summary: "guard resources against deletion", load: async () => (await import("./state-edit-command.ts")).protect },
  { name: "state unprotect", summary: "let resources be deleted again", load: async () => (await import("./state-edit-command.ts")).unprotect },
  { name: "state taint", summary: "have the next up replace resources", load: async () => (await import("./state-edit-command.ts")).taint },
  { name: "state untaint", summary: "undo state taint", load: async () => (await import("./state-edit-command.ts")).untaint },
  { name: "state repair", summary: "mend references that lead nowhere", load: async () => (await import("./state-edit-command.ts")).repair },

  // Secrets
  { name: "secrets ls", summary: "list the keys that open the stack", load: async () => (await import("./secrets-command.ts")).ls },
  { name: "secrets add-key", summary: "let another key open the stack", load: async () => (await import("./secrets-command.ts")).addKey },
  { name: "secrets rotate", summary: "encrypt everything again under a new data key", load: async () => (await import("./secrets-command.ts")).rotate },

  // Providers
  { name: "provider add", summary: "add a provider to the project, and install it", load: async () => (await import("./provider-command.ts")).add },
  { name: "provider install", summary: "install the project's providers and modules, and pin them in cairn.lock", load: async () => (await import("./provider-command.ts")).install },
  { name: "provider ls", summary: "list the project's providers", load: async () => (await import("./provider-command.ts")).ls },
  { name: "provider docs", summary: "print the help in a provider's schema", load: async () => (await import("./provider-docs-command.ts")).docs },
  { name: "provider mirror", summary: "copy the project's providers and modules to a directory, for use offline", load: async () => (await import("./provider-command.ts")).mirror },
  { name: "provider serve", summary: "serve a TypeScript provider as a plugin for Pulumi", load: async () => (await import("./provider-serve-command.ts")).serve },

  // Modules
  { name: "module add", summary: "add a Terraform module to the project, and install it", load: async () => (await import("./module-command.ts")).add },
  { name: "module ls", summary: "list the project's modules, and those that they call", load: async () => (await import("./module-command.ts")).ls },

  // Testing and calling
  { name: "test", summary: "run the project's tests against mocks", load: async () => (await import("./test-command.ts")).test },
  { name: "invoke", summary: "call one provider function", load: async () => (await import("./invoke-command.ts")).invoke },
  { name: "query", summary: "run a program that may read, but not declare", load: async () => (await import("./invoke-command.ts")).query },

  // Carrying
  { name: "bundle", summary: "pack the project and its providers into one executable", load: async () => (await import("./bundle-command.ts")).bundle },
  { name: "verify", summary: "check a bundle's signature and contents, without running it", load: async () => (await import("./receive-command.ts")).verify },
  { name: "manifest", summary: "list what a bundle holds, or print its bill of materials", load: async () => (await import("./review-command.ts")).manifest },
  { name: "extract", summary: "write out the files in a bundle", load: async () => (await import("./review-command.ts")).extract },
  { name: "diff", summary: "show what differs between two bundles", load: async () => (await import("./review-command.ts")).diff },
  { name: "upgrade", summary: "make the next bundle from this one and an update", load: async () => (await import("./receive-command.ts")).upgrade },
  { name: "cache prune", summary: "remove what bundles have unpacked", load: async () => (await import("./receive-command.ts")).prune },

  // The tool itself
  { name: "doctor", summary: "check the project, providers, state and keys", load: async () => (await import("./doctor-command.ts")).doctor },
  { name: "licences", aliases: ["licenses"], summary: "print the licence notices of Cairn, or of a bundle", load: async () => (await import("./review-command.ts")).licences },
  { name: "completion", summary: "print the completion script for a shell", load: async () => (await import("./completion-command.ts")).completion },
];
