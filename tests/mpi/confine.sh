#!/bin/sh
# Runs a command in a network namespace that has only loopback, because mpirun listens on every
# interface, whichever it is told to use.
set -e
private="unshare --map-current-user --keep-caps --net"
if $private true; then
  exec $private sh -c 'ip link set lo up && exec "$@"' sh "$@"
fi
echo "No private network: mpirun will use loopback, but listen on all interfaces." >&2
exec "$@"
