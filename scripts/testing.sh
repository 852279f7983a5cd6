# What the test scripts share. They source it.
# shellcheck shell=bash

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Repeats a command until it succeeds.
await() {
    local deadline=$((SECONDS + 300))
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*"
        sleep 0.1
    done
}

# Whether the sweep in a folder has saved any trial.
has_saved() { grep -qs '"done":\[{' "$1/state/progress.json"; }

# Prints a file without the values that measure time, because those differ from sweep to sweep.
without_timings() {
    case $1 in
        *.csv) awk -F, -v OFS=, 'NR == 1 { for (i = 1; i <= NF; i++) if ($i ~ /seconds/) timed[i] }
                                 { for (i in timed) $i = ""; print }' "$1" ;;
        *.json) python3 - "$1" <<'END' ;;
import json, sys

def untimed(members):
    return {name: value for name, value in members if "seconds" not in name and name != "machine_times"}

with open(sys.argv[1]) as file:
    print(json.dumps(json.load(file, object_pairs_hook=untimed), indent=1))
END
        *) cat "$1" ;;
    esac
}

# Fails unless two sweeps' folders have the same files, timings aside: those named, or else all.
assert_same_results() {
    local folder=$1 other=$2 file ours theirs
    shift 2
    (($# > 0)) || set -- {summary,trials,distributions,curves}.csv summary.json experiment.toml
    for file; do
        [[ -s $folder/$file ]] || fail "$folder has no $file"
        ours=$(without_timings "$folder/$file")
        theirs=$(without_timings "$other/$file")
        [[ $ours == "$theirs" ]] || fail "$file differs in $folder and $other"
    done
}
