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
};

// biome-ignore format: one line for each command
export const COMMANDS: Entry[] = [
  // Starting

  // Deploying

  // Reading

  // Configuration

  // Stacks

  // State

  // Secrets

  // Providers

  // Testing and calling

  // Carrying

  // The tool itself
  { name: "completion", summary: "print the completion script for a shell", load: async () => (await import("./completion-command.ts")).completion },
];
