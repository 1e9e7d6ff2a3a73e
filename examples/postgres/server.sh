#!/bin/sh
# Runs a PostgreSQL in the directory $DIR, with the programs in $BIN. Usage: server.sh make|init|start|stop
set -eu

# PostgreSQL refuses to run as root.
unprivileged() {
  if [ "$(id -u)" = 0 ]; then
    setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups "$@"
  else
    "$@"
  fi
}

case $1 in
make)
  dir=$(mktemp -d "${TMPDIR:-/tmp}/cairn-postgres.XXXXXX")
  [ "$(id -u)" != 0 ] || chown nobody "$dir"
  printf %s "$dir"
  ;;
init)
  # The superuser's password comes on standard input.
  cd "$DIR"
  unprivileged sh -c 'umask 077; cat >password'
  trap 'rm -f password' EXIT
  unprivileged "$BIN/initdb" --pgdata data --username postgres --auth scram-sha-256 --pwfile password \
    --no-locale --encoding UTF8 --no-sync >/dev/null
  ;;
start)
  # Prints the port: the first of some random ones that is free.
  cd "$DIR"
  for _ in 1 2 3 4 5 6 7 8; do
    port=$((20000 + $(od -An -N2 -tu2 /dev/urandom) % 10000))
    if unprivileged "$BIN/pg_ctl" start --pgdata data --log log --silent \
      --options "-p $port -c listen_addresses=127.0.0.1 -c unix_socket_directories=" </dev/null >/dev/null 2>&1; then
      printf %s "$port"
      exit
    fi
  done
  tail log >&2
  exit 1
  ;;
stop)
  cd "$DIR"
  if unprivileged "$BIN/pg_ctl" status --pgdata data >/dev/null; then
    unprivileged "$BIN/pg_ctl" stop --pgdata data --mode fast --silent
  fi
  ;;
esac
