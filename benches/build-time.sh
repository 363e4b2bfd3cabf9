#!/usr/bin/env bash
# Times clean release builds of HEAD beside those of an earlier commit, in one run.
#
# Usage: benches/build-time.sh COMMIT
set -euo pipefail
export LC_ALL=C

earlier=${1:?name the commit to compare with}
root=$(realpath "$(dirname "$0")/..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=$work/target

# build FLAG...: the seconds that it takes.
build() {
    local start=$EPOCHREALTIME
    cargo build --quiet --release --locked "$@" || return
    awk "BEGIN { print $EPOCHREALTIME - $start }"
}

clean_build() {
    rm -rf "$CARGO_TARGET_DIR"
    build "$@"
}

# Downloads are not timed.
check_out() {
    cd "$(mktemp -d -p "$work")"
    git -C "$root" archive "$1" | tar -x
    cargo fetch --quiet --locked
}

report() {
    awk -v name="$1" -v ours="$2" -v base="$3" 'BEGIN { printf "%-32s %8.1f s %8.1f s %6.2f\n", name, ours, base, ours / base }'
}

check_out "$earlier"
earlier_all=$(clean_build)
earlier_run=$(clean_build --bin run)

check_out HEAD
all=$(clean_build)
run=$(clean_build --bin run)
others=$(build)

printf '%-32s %10s %10s %6s\n' row ours baseline ratio
report "all seven commands" "$all" "$earlier_all"
report "run alone" "$run" "$earlier_run"
report "the other six, beside run alone" "$others" "$run"
