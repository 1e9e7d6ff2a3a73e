import { CairnError } from "../model/errors.ts";
import type { HttpClient } from "./http.ts";
import type { Platform } from "./platform.ts";
import type { Listed, Release, Remote } from "./remote.ts";

const isAbsence = (error: unknown): boolean =>
  error instanceof CairnError &&
  error.problems.every(({ code }) => /^(provider_not_found|platform_mismatch)$/.test(code));

/** Several sources of one provider. All their versions are offered, and a release comes from the first that has it. */
export class SeveralRemotes implements Remote {
  readonly name: string;
  /** That of the source which gave the last release. */
  client: HttpClient;
  readonly #remotes: Remote[];

  constructor(first: Remote, others: Remote[]) {
    this.#remotes = [first, ...others];
    this.name = this.#remotes.map(({ name }) => name).join(" or ");
    this.client = first.client;
  }

  async versions(): Promise<Listed[]> {
    const answers = await Promise.allSettled(this.#remotes.map((remote) => remote.versions()));
    const errors = answers.flatMap((answer) => (answer.status === "rejected" ? [answer.reason] : []));
    const fault = errors.find((error) => !isAbsence(error));
    if (fault || errors.length === answers.length) throw fault ?? errors[0];
    return answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value : []));
  }

  async release(version: string, platform: Platform): Promise<Release> {
    let absence: unknown;
    for (const remote of this.#remotes) {
      try {
        this.client = remote.client;
        return await remote.release(version, platform);
      } catch (error) {
        if (!isAbsence(error)) throw error;
        absence ??= error;
      }
    }
    throw absence;
  }
}
