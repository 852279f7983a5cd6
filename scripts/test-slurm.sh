#!/usr/bin/env bash
# Tests slurm-sweep.sh on a real one-node Slurm that listens on loopback only.
#
# Run it as root, after
# `apt-get install --no-install-recommends slurmctld slurmd slurm-client munge`. It builds the
# harness, unless $HARNESS names one. Name some of the tests, or none for all.
set -euo pipefail
scripts=$(dirname "$(realpath "$0")")
# shellcheck source=scripts/testing.sh
source "$scripts/testing.sh"

start_slurm() {
    mkdir state spool
    echo "$default_limit" >limits.conf
    cat >slurm.conf <<END
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$scratch/munge.sock,cred_expire=5
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SlurmdParameters=config_overrides
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
MailProg=/bin/true
Include $scratch/limits.conf
NodeName=$host NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=ALL Default=YES State=UP
END
    # Nothing in the caller's environment may send these jobs to a real cluster.
    unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SCANCEL_@}"
    export SLURM_CONF=$scratch/slurm.conf

    mungekey -c -k "$scratch/munge.key"
    munged -F -S "$scratch/munge.sock" --origin=127.0.0.1 --key-file="$scratch/munge.key" \
        --pid-file="$scratch/munged.pid" --seed-file="$scratch/munge.seed" &>munged.log &
    daemons=("$!")
    await test -S munge.sock
    for daemon in slurmd slurmctld; do
        "$daemon" -D &>"$daemon.log" &
        daemons=("$!" "${daemons[@]}")
    done
    await is_node_idle
}

# Restarts the controller with this line in its configuration.
set_limit() {
    kill "${daemons[0]}" && wait "${daemons[0]}"
    echo "$1" >limits.conf
    slurmctld -D &>>slurmctld.log &
    daemons[0]=$!
    await is_node_idle
}

clean_up() {
    local status=$? daemon
    if ((${#daemons[@]} == 3)) && ! is_queue_empty; then
        scancel --partition=main && sleep 3
    fi
    for daemon in "${daemons[@]}"; do
        { kill "$daemon" && wait "$daemon"; } || true
    done
    if ((status == 0)); then rm -rf "$scratch"; else echo "the logs are in $scratch" >&2; fi
}

is_node_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }
is_queue_empty() { [[ -z $(squeue --noheader) ]]; }
has_ended() { [[ -z $(squeue --noheader --jobs "$1") ]]; }
empty_queue() { scancel --partition=main && await is_queue_empty; }

# Runs slurm-sweep.sh, and sets `arrays` and `merge` to the ids that it prints.
submit() {
    "$scripts/slurm-sweep.sh" "$@" >ids || fail "could not submit $*"
    mapfile -t arrays < <(sed '$d' ids)
    merge=$(tail -n 1 ids)
}

assert_refused() {
    local cause=$1 status=0
    shift
    "$scripts/slurm-sweep.sh" "$@" 2>refusal || status=$?
    { ((status == 2)) && grep -q -- "$cause" refusal; } || fail "$* was not refused for $cause"
}

assert_equal() { [[ $2 == "$3" ]] || fail "$1: expected \`$3\`, found \`$2\`"; }
assert_job_has() { [[ $(scontrol show job "$1") =~ $2 ]] || fail "job $1 lacks $2"; }
queued_tasks() { squeue --noheader --array --format=%K "$@" | sort -n | xargs; }

test_cancelled_shard_is_resumed_across_small_arrays() {
    set_limit MaxArraySize=3
    submit finite.toml 5 cluster
    await test -e cluster/shard-4-of-5/state/progress.json
    scancel "${arrays[1]}_1"
    await is_queue_empty
    grep -q interrupted "cluster/slurm/shard-3+1-job-${arrays[1]}.log" || fail "shard 4 did not stop cleanly"
    grep "shard 4/5 .* is unfinished" "cluster/slurm/merge-job-$merge.log" || fail "the merge did not name shard 4"

    submit finite.toml 5 cluster
    await is_queue_empty
    assert_equal "new logs" "$(cd cluster/slurm && echo ./*-job-"${arrays[*]}".log)" "./shard-3+1-job-${arrays[*]}.log"
    "$HARNESS" sweep finite.toml --out local &>local.log
    assert_same_results cluster local
}

test_jobs_read_the_files_beside_the_experiment_as_they_were_submitted() {
    mkdir -p study/boards
    printf '[0,1,2,3,4,5]\n[5,0,1,1,2,2]\n' >study/s.txt
    printf 'letting n = 7\nletting blocks = [[1, 1], [2, 5]]\n' >study/boards/one.param
    printf 'algorithms = ["random-best"]\ntrials = 20\ncurves = true\n' | tee study/starts.toml >study/instances.toml
    echo 'start = "s.txt"' >>study/starts.toml
    echo 'instances = ["boards"]' >>study/instances.toml
    # The jobs start in this folder, where the same name means another file.
    echo '[0,0,0,0]' >s.txt

    local gate name
    gate=$(sbatch --parsable --hold --wrap=true)
    for name in starts instances; do
        "$HARNESS" sweep "study/$name.toml" --out "local-$name" &>local.log
        submit "study/$name.toml" 2 "$name" --dependency="afterok:$gate"
    done
    echo '[1,1,1,1,1,1]' >study/s.txt
    rm -r study/boards
    assert_refused "another experiment" study/starts.toml 2 starts
    assert_refused "boards" study/instances.toml 2 instances

    scontrol release "$gate"
    await is_queue_empty
    for name in starts instances; do assert_same_results "$name" "local-$name"; done
}

test_live_shards_are_not_queued_again() {
    submit endless.toml 3 live
    local first=${arrays[0]} first_merge=$merge
    await has_saved live/shard-0-of-3
    await has_saved live/shard-1-of-3
    scontrol suspend "${first}_0"
    SQUEUE_STATES=FAILED submit endless.toml 3 live
    scontrol resume "${first}_0"
    assert_equal "new arrays" "${arrays[*]}" ""
    has_ended "$first_merge" || fail "two merges are queued"

    scancel "${first}_1"
    await has_ended "${first}_1"
    submit endless.toml 3 live
    assert_equal "new tasks" "$(queued_tasks --jobs "${arrays[*]}")" 1
    assert_job_has "$merge" "afterany:${first}_.*afterany:${arrays[0]}_"

    assert_refused "another experiment" finite.toml 3 live
    assert_refused "number of shards" endless.toml 4 live
    mkdir live/slurm/submitting
    assert_refused "under way" endless.toml 3 live
}

test_jobs_that_slurm_has_forgotten_have_ended() {
    submit endless.toml 2 forgotten --hold
    empty_queue
    sed -i 's/^/9999/' forgotten/slurm/jobs
    submit endless.toml 2 forgotten --hold
    assert_equal "new tasks" "$(queued_tasks --jobs "${arrays[*]}")" "0 1"
}

test_thousands_of_scattered_shards_are_queued() {
    set_limit MaxArraySize=10000
    local index
    "$HARNESS" sweep finite.toml --dry-run --format toml >receipt.toml
    for ((index = 1; index < 3000; index += 3)); do
        mkdir -p "many/shard-$index-of-3000/state"
        cp receipt.toml "many/shard-$index-of-3000/state/slurm-finished.toml"
    done
    submit finite.toml 3000 many --hold
    assert_equal "arrays" "${#arrays[@]}" 3
    for index in 0 1 2; do
        assert_equal "array $index" "$(queued_tasks --jobs "${arrays[index]}")" \
            "$(seq 0 999 | awk -v first="${index}000" '(first + $1) % 3 != 1' | xargs)"
    done
    empty_queue
    submit finite.toml 1100 dense --hold --array=%100
    assert_equal "tasks" "$(queued_tasks --name sweep | wc -w)" 1100
}

test_throttle_and_dependency_are_kept() {
    set_limit SchedulerParameters=max_array_tasks=2
    local gate form count=0
    gate=$(sbatch --parsable --hold --wrap=true)
    for form in --array=0-3%1 '--array %1' '-a 0-3%1' -a%1 --arr=%1 ''; do
        # shellcheck disable=SC2086 # Some forms are two words.
        SBATCH_ARRAY_INX=%$((${#form} ? 7 : 1)) submit finite.toml 4 "throttled-$((count++))" $form -d "afterok:$gate"
        assert_job_has "${arrays[0]}" "ArrayTaskThrottle=1 .*Dependency=afterok:$gate"
        assert_job_has "${arrays[1]}" "ArrayTaskThrottle=1 .*Dependency=afterok:$gate.*afterany:${arrays[0]}_"
        assert_equal "the merge's tasks" "$(queued_tasks --jobs "$merge")" N/A
    done
    assert_refused "SHARDS decides" finite.toml 4 refused --array=1-2
    assert_refused "cannot use" finite.toml 4 refused --dependency="afterok:$gate?afterany:$gate"
}

test_signal_to_the_batch_shell_stops_the_shard() {
    local signal
    for signal in TERM USR1; do
        submit endless.toml 1 "$signal"
        await has_saved "$signal"
        # This is how --signal=B: delivers it.
        scancel --batch --signal="$signal" "${arrays[0]}"
        await has_ended "${arrays[0]}"
        assert_job_has "${arrays[0]}" ExitCode=130:0
        [[ ! -e $signal/state/slurm-finished.toml ]] || fail "an unfinished shard has a receipt"
    done
}

test_requeue_keeps_the_log() {
    submit endless.toml 1 requeued
    local log=requeued/slurm/shard-0-job-${arrays[0]}.log
    await has_saved requeued
    scontrol requeue "${arrays[0]}_0"
    await grep -q "continuing in" "$log"
    grep -q interrupted "$log" || fail "the log lost what came before the requeue"
}

host=$(hostname -s)
default_limit=MaxArraySize=1001
((EUID == 0)) || fail "Slurm's daemons need root"
for program in munged slurmctld slurmd sbatch; do
    command -v "$program" >/dev/null || fail "$program is not installed; see the top of this script"
done
[[ $(getent ahostsv4 "$host") == 127.* ]] || fail "$host must resolve to loopback; see /etc/hosts"
if [[ -z ${HARNESS-} ]]; then
    cargo build --release --manifest-path "$scripts/../harness/Cargo.toml"
    HARNESS=${CARGO_TARGET_DIR:-$scripts/../target}/release/harness
fi
HARNESS=$(realpath "$(command -v "$HARNESS")")
export HARNESS

scratch=$(mktemp -d)
daemons=()
trap clean_up EXIT
chmod 755 "$scratch"
cd "$scratch"
start_slurm

cat >finite.toml <<END
algorithms = ["random-restart", "random-best:sideways=100"]
sizes = [8, 64]
trials = 6000
curves = true
END
cat >endless.toml <<END
algorithms = ["random-restart"]
sizes = [64]
trials = 1e9
summary-only = true
END

tests=("$@")
(($# > 0)) || mapfile -t tests < <(compgen -A function test_)
for test in "${tests[@]}"; do
    echo "== $test"
    "$test"
    empty_queue
    set_limit "$default_limit"
done
echo "PASSED"
