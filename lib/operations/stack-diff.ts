import { diffProperties } from "../model/diff.ts";
import { codeOf } from "../model/errors.ts";
import type { ReportedDiff } from "../model/report.ts";
import type { ResourceState, StackState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import { type PropertyMap, secret } from "../model/value.ts";
import { Keyring } from "../secrets/keyring.ts";
import type { StackContext } from "../state/context.ts";
import { pickVersion, readHistory, readVersion } from "../state/restore.ts";
import { decodeBody, type Snapshot, type Version } from "../state/snapshot.ts";
import { named, reportedDiff } from "./report.ts";
import { rootOutputs } from "./root-outputs.ts";
import { learnSecrets } from "./session.ts";
import { type CommonOptions, openWorkspace, stackContext } from "./workspace.ts";

export interface VersionDifference {
  from: Pick<Version, "serial" | "time" | "release">;
  to: Pick<Version, "serial" | "time" | "release">;
  resources: { urn: Urn; type: string; name: string; change: "added" | "removed" | "changed"; diff: ReportedDiff[] }[];
  outputDiff: ReportedDiff[];
  /** False if there was no key, so that a secret which changed reads as the same. */
  secretsCompared: boolean;
}

/**
 * What differs between two versions in the history, with secrets masked. `to` is by default the newest.
 * @throws `no_version`
 */
export async function diffVersions(options: CommonOptions, from: number, to?: number): Promise<VersionDifference> {
  await using workspace = await openWorkspace(options);
  const context = stackContext(workspace);
  const history = await readHistory(context);
  const [older, newer] = [pickVersion(history, from), pickVersion(history, to ?? history[0]?.serial ?? 0)];
  const snapshots = [await readVersion(context, older), await readVersion(context, newer)] as const;
  const { before, after, secretsCompared } = await openBoth(context, ...snapshots);
  for (const state of secretsCompared ? [before, after] : []) learnSecrets(options.secrets, state);
  const differing = (old: PropertyMap, now: PropertyMap, secrets = options.secrets): ReportedDiff[] =>
    diffProperties(old, now).map((diff) => reportedDiff(diff, secrets));
  const [was, is] = [managedByUrn(before), managedByUrn(after)];
  const resources = [...new Set([...was.keys(), ...is.keys()])]
    .sort()
    .flatMap((urn): VersionDifference["resources"] => {
      const [old, now] = [was.get(urn), is.get(urn)];
      const diff = differing(old ? propertiesOf(old) : {}, now ? propertiesOf(now) : {});
      const change = old ? (now ? "changed" : "removed") : "added";
      return change === "changed" && diff.length === 0 ? [] : [{ ...named(urn), change, diff }];
    });
  const side = ({ serial, time, release }: Version): VersionDifference["from"] => ({ serial, time, release });
  const outputDiff = differing(rootOutputs(before), rootOutputs(after), options.secrets.strays);
  return { from: side(older), to: side(newer), resources, outputDiff, secretsCompared };
}

async function openBoth(
  context: StackContext,
  older: Snapshot,
  newer: Snapshot,
): Promise<{ before: StackState; after: StackState; secretsCompared: boolean }> {
  const keyring = await new Keyring(context.keys).adopt(newer.header.key).adopt(older.header.key).unlock();
  try {
    return { before: decodeBody(older.body, keyring), after: decodeBody(newer.body, keyring), secretsCompared: true };
  } catch (error) {
    if (!codeOf(error)?.startsWith("key_")) throw error;
    context.warn("no key opens the stack's secrets, so a change to one is not shown");
    return {
      before: decodeBody(older.body, "masked"),
      after: decodeBody(newer.body, "masked"),
      secretsCompared: false,
    };
  }
}

function managedByUrn({ resources }: StackState): Map<Urn, ResourceState> {
  const current = resources.filter(({ kind, retired, absent }) => kind === "managed" && !retired && !absent);
  return new Map(current.map((resource) => [resource.urn, resource]));
}

/** An object's properties, with what the state says about it under names that no property has. */
function propertiesOf({ id, secretId, inputs, outputs, protect, retainOnDelete, health }: ResourceState): PropertyMap {
  const notes = Object.entries({ protect, retainOnDelete, health }).flatMap(([name, value]) =>
    value ? [[`(${name})`, value]] : [],
  );
  return { ...inputs, ...outputs, id: secretId ? secret(id) : id, ...Object.fromEntries(notes) };
}
