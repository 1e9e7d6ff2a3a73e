#!/bin/sh
# Plans, gets approval, applies exactly that plan, and prints the outputs. It reads only exit codes and JSON.
#
#   ./deploy.sh [FLAG...]             asks on standard input, once a round; flags such as -s or -c go to the plan
#   APPROVE=safe ./deploy.sh          approves by itself, unless something would be deleted or replaced
#
# It needs cairn and jq. It exits with 0 when done, 1 on a failure, 4 when refused, and 75 if the stack is locked.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Runs cairn, keeps its document in $work/result and its exit code in $status, and ends the script on a failure.
run() {
  status=0
  cairn "$@" --json >"$work/result" </dev/null || status=$?
  case $status in
    0 | 2 | 3) ;;
    75) echo "Another run holds the stack. Try again later." >&2; exit 75 ;;
    *) jq -r '.errors[] | "failed: \(.code)"' "$work/result" >&2; exit 1 ;;
  esac
}

approved() {
  if [ "${APPROVE:-}" = safe ]; then
    jq -e '.summary.delete + .summary.replace == 0' "$work/result" >/dev/null
  else
    printf 'Apply? [y/N] ' >&2
    read -r answer && [ "$answer" = y ]
  fi
}

for round in 1 2 3 4 5; do
  run plan --out "$work/plan" --detailed-exitcode "$@"
  stack=$(jq -r .stack "$work/result")
  [ "$status" = 2 ] || break

  echo "Round $round:" >&2
  jq -r '.changes[] | "  \(.action) \(.type) \(.name | @json)"' "$work/result" >&2
  approved || { echo "Not approved." >&2; exit 4; }

  run up --plan "$work/plan" --stack "$stack"
  [ "$status" = 3 ] || break
done
[ "$status" = 0 ] || { echo "Five rounds did not finish it." >&2; exit 1; }

run output --stack "$stack"
jq -r '.files[]' "$work/result"
