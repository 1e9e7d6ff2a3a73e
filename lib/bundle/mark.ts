import { fstatSync, readSync } from "node:fs";

/** It follows a bundle's runtime, and ends the bundle. */
export const MARK: Buffer = Buffer.from("\0cairn bundle\0\r\n");

export function endsWithMark(fd: number): boolean {
  const end = Buffer.alloc(MARK.length);
  readSync(fd, end, 0, end.length, Math.max(0, fstatSync(fd).size - end.length));
  return end.equals(MARK);
}
