#!/usr/bin/env bash
# Submits an experiment to Slurm as job arrays of shards, and a merge that waits for them.
# Submitting it again queues only the shards that are neither finished nor in the queue.
# `slurm-sweep.sh --help` explains its options and its files.
set -euo pipefail

usage() {
    cat <<'END'
usage: slurm-sweep.sh EXPERIMENT.toml SHARDS OUT [PROGRAM_FLAG]... [SBATCH_OPTION]...

  slurm-sweep.sh big.toml 100 /scratch/big --cpus-per-task=8 --time=2:00:00 --array=%10

This splits the experiment into SHARDS parts, which are called shards. It submits them to Slurm as a
job array. It also submits a merge, which waits for them and then writes the results to the folder
OUT. Each shard uses the CPUs that Slurm gives it. The script prints the ids of the arrays, and then
the id of the merge.

Every node must be able to see OUT and the harness. The harness is $HARNESS, or else `harness` on
your PATH.

If shards are cancelled or run out of time, the log of the merge names them. Then submit the same
command again. It queues only the shards that are neither finished nor in the queue, and each one
continues where it stopped. Do the same if a limit on your jobs stopped the submission part of the
way. To use another experiment or number of shards in OUT, wait until its jobs have ended.

The script copies the experiment, and the starts, squares and instances that it names. So you can
edit those files while the jobs wait. If you submit again after an edit, that is another experiment.

Flags for your own program:
  --program, --resident, --input
        These go to the harness, because an experiment file never starts a program. The jobs run in
        the folder from which you submit them. Your program is not copied, so do not change it.

All other options go to sbatch, for the shards and for the merge. These have a special effect:
  --array=%10         At most ten shards run at a time. You cannot choose the indices.
  --dependency=...    Every job waits for this too. It cannot use `?`.
  --signal=B:TERM@60  A shard saves its work and stops 60 seconds before its time limit. The signals
                      HUP, INT, USR1 and USR2 do the same.
  --requeue           A shard that is requeued continues its work, and adds to its log.

One array has at most 1,000 shards, or fewer if the cluster sets a lower MaxArraySize or
max_array_tasks. A larger sweep gets several arrays.

Files in OUT/slurm/:
  shard-7-job-ID.log  The log of shard 7. In a later array, shard-1000+7 means shard 1,007.
  merge-job-ID.log    The log of the merge.
  experiment-*.toml   The copy of the experiment that the jobs read.
  jobs                The jobs that may still be in the queue.
  submitting          An empty folder. It keeps a second submission out while one is under way.
END
}

refuse() {
    echo "error: $*" >&2
    exit 2
}

# A finished shard keeps a copy of its experiment here, so that it is not queued for it again.
receipt() {
    local out=$1 index=$2 shards=$3
    ((shards == 1)) || out+=/shard-$index-of-$shards
    echo "$out/state/slurm-finished.toml"
}

# Runs the harness, and asks it to save and stop when this shell is signalled. --signal=B: reaches
# only the shell, and if the shell died, Slurm would kill the harness before it had saved.
supervise() {
    "$@" &
    local child=$! signalled=yes status
    trap 'signalled=yes; kill -TERM "$child" 2>/dev/null || true' HUP INT TERM USR1 USR2
    # A signal cuts `wait` short.
    while [[ $signalled ]]; do
        signalled='' status=0
        wait "$child" || status=$?
    done
    return "$status"
}

run_shard() {
    local harness=$1 experiment=$2 shards=$3 out=$4 first=$5
    local index=$((first + SLURM_ARRAY_TASK_ID))
    # A task can see more cores than it was given.
    supervise "$harness" sweep "$experiment" --out "$out" --shard "$index/$shards" --threads "$SLURM_CPUS_ON_NODE" "${@:6}"
    cp "$experiment" "$(receipt "$out" "$index" "$shards")"
}

run_merge() {
    local harness=$1 out=$2
    RAYON_NUM_THREADS=$SLURM_CPUS_ON_NODE supervise "$harness" merge "$out" --out "$out"
}

# Sets `throttle` and `dependency`, which must be combined with this script's own --array and
# --dependency, and leaves the rest in `options`. Like sbatch, it takes abbreviations. The harness's
# flags go to `programs`. sbatch has an --input too, but a sweep reads nothing from it.
read_options() {
    local array=${SBATCH_ARRAY_INX-} variable value
    unset SBATCH_ARRAY_INX
    while (($# > 0)); do
        case $1 in
            --program=* | --resident=* | --input=*) programs+=("$1") && shift && continue ;;
            --program | --resident | --input)
                (($# > 1)) || refuse "$1 needs a value."
                programs+=("$1=$2") && shift 2 && continue
                ;;
            -a* | --ar*) variable=array ;;
            -d* | --dep*) variable=dependency ;;
            *) options+=("$1") && shift && continue ;;
        esac
        case $1 in
            --*=*) value=${1#*=} ;;
            -[ad]?*) value=${1:2} ;;
            *) value=${2-} && shift ;;
        esac
        printf -v "$variable" %s "$value"
        shift || refuse "--$variable needs a value."
    done
    [[ $array =~ ^(0-$((shards - 1)))?(%[1-9][0-9]*)?$ ]] ||
        refuse "SHARDS decides the tasks of the array. So --array can only limit how many run at a time, as in --array=%10."
    throttle=${BASH_REMATCH[2]}
    [[ $dependency != *\?* ]] || refuse "--dependency cannot use \`?\`, because the merge must wait for every shard. Join the conditions with commas."
}

# How many shards an array may span. Slurm reads 4,096 characters of indices, which hold any choice
# of those below 1,000, and a cluster can allow fewer.
array_span() {
    local limits
    limits=$(scontrol show config | sed -nE 's/.*(MaxArraySize *= |max_array_tasks=)([0-9]+).*/\2/p') || return
    printf '%s\n' 1000 "${limits:-1000}" | sort -n | sed -n 1p
}

# Runs a Slurm command on a job, which sbatch calls ID or ID;CLUSTER.
on_job() {
    local job=$1 cluster=()
    shift
    [[ $job != *\;* ]] || cluster=(--clusters="${job#*;}")
    "$@" "${job%;*}" ${cluster[@]+"${cluster[@]}"}
}

# The indices of a job's tasks that have not ended.
live_tasks() {
    local answer
    # These could hide a job.
    unset "${!SQUEUE_@}"
    if answer=$(on_job "$1" squeue --all --array --noheader --format='task %K' --jobs 2>&1); then
        sed -n 's/^task //p' <<<"$answer"
    elif [[ $answer != *"Invalid job id"* ]]; then
        refuse "Slurm did not say whether job $1 has ended. Try again later. Its answer was: $answer"
    fi
}

# Sorts the live jobs of the file `jobs` into `arrays` and `merges`, and marks their shards in
# `is_queued`. It forgets the jobs that have ended. Slurm is asked because a file lock may not reach
# other nodes.
read_queue() {
    local job first job_plan tasks task live=''
    touch "$jobs_file"
    while read -r job first job_plan; do
        tasks=$(live_tasks "$job")
        [[ $tasks ]] || continue
        [[ $job_plan == "$plan" ]] ||
            refuse "Job $job is using $out for another experiment, or for another number of shards. Wait until it ends, or cancel it."
        live+="$job $first $job_plan"$'\n'
        if [[ $first == merge ]]; then
            merges+=" $job"
        else
            arrays+=" $job"
            for task in $tasks; do is_queued[first + task]=yes; done
        fi
    done <"$jobs_file"
    printf %s "$live" >"$jobs_file.new" && mv "$jobs_file.new" "$jobs_file"
}

# Submits a job that starts once those in `after` have ended, records it in `jobs` under its
# first shard or `merge`, and prints its id.
enqueue() {
    local entry=$1 name=$2 log=$3 after=$4 conditions=$dependency job
    shift 4
    # `afterany` also follows a failure. The merge then names the unfinished shards, and does not
    # wait for ever.
    for job in $after; do conditions+=${conditions:+,}afterany:${job%;*}; done
    job=$(sbatch --parsable --nodes=1 --ntasks=1 --job-name="$name" --output="${out//%/%%}/slurm/$log" \
        --open-mode=append ${options[@]+"${options[@]}"} ${conditions:+"--dependency=$conditions"} "$@") || return
    [[ -z $job ]] || echo "$job $entry $plan" >>"$jobs_file"
    echo "$job"
}

# Queues each shard that needs it, and adds the new jobs to `arrays`.
enqueue_shards() {
    local first index tasks job count=0
    for ((first = 0; first < shards; first += span)); do
        tasks=''
        for ((index = first; index < first + span && index < shards; index++)); do
            if [[ -z ${is_queued[index]-} ]] && ! cmp -s "$copy" "$(receipt "$out" "$index" "$shards")"; then
                tasks+=${tasks:+,}$((index - first))
                count=$((count + 1))
            fi
        done
        [[ $tasks ]] || continue
        local log=shard-$first+%a-job-%A.log
        # A limit such as %10 holds only within one array. So with a limit, each array waits for the
        # last.
        job=$(enqueue "$first" sweep "${log/-0+/-}" "$merges ${throttle:+$arrays}" --array="$tasks$throttle" \
            "$0" --run-shard "$harness" "$copy" "$shards" "$out" "$first" ${programs[@]+"${programs[@]}"})
        arrays+=" $job"
        echo "$job"
    done
    echo "Shards: $count of $shards were submitted, and ${#is_queued[@]} were already in the queue. The logs are in $out/slurm." >&2
}

submit() {
    local experiment=$1 shards=$2 out=$3 options=() programs=() throttle dependency='' harness span
    [[ $shards =~ ^[1-9][0-9]*$ ]] || refuse "SHARDS must be a whole number of at least 1, but it is \`$shards\`."
    read_options "${@:4}"
    command -v sbatch >/dev/null || refuse "This computer has no sbatch. Run this script on a login node of the cluster."
    harness=$(command -v "${HARNESS:-harness}") || refuse "The harness was not found. Put it on your PATH, or set HARNESS to its path."
    harness=$(realpath "$harness")
    # The harness checks the experiment, and prints it with the contents of every file that it
    # names.
    local contents
    contents=$("$harness" sweep "$experiment" --shard "0/$shards" --dry-run --format toml ${programs[@]+"${programs[@]}"})
    span=$(array_span)
    ((span > 0)) || refuse "This cluster does not allow job arrays. Submit each \`harness sweep --shard I/K\` as a job of its own."

    mkdir -p "$out/slurm"
    out=$(realpath "$out")
    # Making a folder is atomic on every file system, even one without locks.
    lock=$out/slurm/submitting
    mkdir "$lock" || refuse "Another submission to this folder is under way. If you are sure that there is none, remove $lock."
    trap 'rmdir "$lock"' EXIT

    local version
    version=$(cksum <<<"$contents" | tr ' ' -)
    local jobs_file=$out/slurm/jobs plan=$version/$shards arrays='' merges='' is_queued=() job
    read_queue
    # The jobs read only this copy, so the experiment and its files can be edited while they wait.
    local copy=$out/slurm/experiment-$version.toml
    if ! cmp -s - "$copy" <<<"$contents"; then
        cat <<<"$contents" >"$copy.new"
        mv "$copy.new" "$copy"
    fi

    # A merge needs the folder to itself: one that waits is replaced, and one that runs is awaited.
    for job in $merges; do on_job "$job" scancel --quiet --state=PENDING; done
    enqueue_shards
    enqueue merge merge merge-job-%j.log "$merges $arrays" "$0" --run-merge "$harness" "$out"
}

case ${1-} in
    --run-shard) run_shard "${@:2}" ;;
    --run-merge) run_merge "${@:2}" ;;
    -h | --help) usage ;;
    *) if (($# >= 3)); then submit "$@"; else usage >&2 && exit 2; fi ;;
esac
