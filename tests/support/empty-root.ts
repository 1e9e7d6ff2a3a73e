import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const UNSHARE = "/usr/bin/unshare";
export const STRACE = "/usr/bin/strace";

/** Namespaces of the test's own, in which it may mount, and which have no network. */
export const isolated = [UNSHARE, ...(process.getuid() === 0 ? [] : ["--map-root-user"]), "--mount", "--net"];

/**
 * Fills a directory with the C library that the executable needs, two devices and `/data`. Gives the start of a
 * command line that runs a program in it with an empty environment, and appends its network calls to `trace`.
 * `--wd=DIR` and the program follow it.
 */
export function emptyRoot(root, executable, trace) {
  for (const library of execFileSync("ldd", [executable], { encoding: "utf8" }).match(/\/\S+/g)) {
    mkdirSync(dirname(join(root, library)), { recursive: true });
    copyFileSync(library, join(root, library));
  }
  for (const name of ["data", "dev"]) mkdirSync(join(root, name));
  for (const name of ["null", "urandom"]) writeFileSync(join(root, "dev", name), "");
  const enter = `root=$1 trace=$2; shift 2
    mount --bind "$root" "$root"
    for path in /dev/null /dev/urandom; do mount --bind $path "$root$path"; done
    mount --bind "$root/data" "$root/data"
    mount -o remount,bind,ro "$root"
    exec ${STRACE} -f -qq --seccomp-bpf -A -o "$trace" -e trace=connect,sendto,sendmsg,sendmmsg -e signal=none -s 0 \\
      env -i \${CAIRN_PASSPHRASE:+"CAIRN_PASSPHRASE=$CAIRN_PASSPHRASE"} ${UNSHARE} --root="$root" "$@"`;
  return [...isolated, "sh", "-ec", enter, "sh", root, trace];
}
