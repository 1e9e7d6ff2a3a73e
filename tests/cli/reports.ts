export const urn = (name, type = "builtin:index:File") => `urn:pulumi:dev::site::${type}::${name}`;

export const edit = (path, before, after, more = {}) => ({
  path,
  kind: before === null ? "add" : after === null ? "delete" : "update",
  before,
  after,
  unknown: false,
  secret: false,
  forcesReplace: false,
  ...more,
});

export const change = (name, action, more = {}) => ({
  urn: urn(name, more.type),
  type: "builtin:index:File",
  name,
  kind: "managed",
  action,
  diff: [],
  ...more,
});

/** A plan with these changes, counted. */
export function report(changes, more = {}) {
  const actions = "create update replace delete import forget same deferred skipped failed".split(" ");
  const count = (wanted) => changes.filter(({ action }) => action === wanted).length;
  return {
    format: 1,
    ok: true,
    project: "site",
    stack: "dev",
    mode: "normal",
    round: 1,
    pending: changes.length > 0,
    summary: Object.fromEntries(actions.map((action) => [action, count(action)])),
    changes,
    records: [],
    drift: [],
    skippedCallbacks: [],
    interrupted: [],
    renames: [],
    outputs: {},
    outputDiff: [],
    errors: [],
    ...more,
  };
}
