import { createRequire } from "node:module";

/** The role that stands in for `node FILE`, for a CommonJS file. */
export function main([file = ""]: string[]): void {
  createRequire(file)(file);
}
