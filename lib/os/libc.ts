import { CairnError, messageOf } from "../model/errors.ts";

const MUSL_ARCH: Record<string, string> = { x64: "x86_64", arm64: "aarch64" };

/** Calls `open` with each name that the C library may have here, until one works. */
export function withLibc<T>(open: (name: string) => T): T {
  const names =
    process.platform === "darwin"
      ? ["/usr/lib/libSystem.B.dylib"]
      : ["libc.so.6", `libc.musl-${MUSL_ARCH[process.arch]}.so.1`, "libc.so"];
  let failure: unknown;
  for (const name of names) {
    try {
      return open(name);
    } catch (error) {
      failure ??= error;
    }
  }
  throw new CairnError({ code: "unsupported_system", message: `cannot load the C library: ${messageOf(failure)}` });
}

/** Bun's foreign function interface. A plain import would stop Deno from loading the importer. */
export function bunFfi(): typeof import("bun:ffi") {
  return process.getBuiltinModule("bun:ffi") as typeof import("bun:ffi");
}
