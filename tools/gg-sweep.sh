#!/bin/bash
# gg-sweep - run a pipeline over a range of seeds, on several cores or machines.
#
# shellcheck disable=SC2016 # the job script has variables of its own
# The range is cut into chunks, and GNU parallel saves each chunk's output in a file. A job's last
# act is to append its status to that output, so a file is complete exactly if it ends in one.
set -euo pipefail

# The filters are installed beside this script.
PATH=$(dirname "$(realpath "$0")"):$PATH
readonly TRAILER=$'\ngg-sweep status ' TRAILER_SIZE=20

usage() {
    cat <<'END'
Usage: gg-sweep [OPTION]... PIPELINE
Run a pipeline over a range of seeds in chunks, side by side, and join the output in order.

  -n, --count N           how many seeds (default 1000)
  -s, --seed SEED         the first: a number or word
  -g, --grammar NAME      for the gg-init that feeds a pipeline that has none
  -D, --define NAME=VALUE likewise
  -j, --jobs N            chunks to run at once on each machine (default: its cores)
      --chunk N           seeds in a chunk
  -S, --sshlogin LOGINS   run on these machines, as GNU parallel does; ":" is this one
      --resume DIR        keep finished chunks here, and go on from them
  -o, --output FILE       write to FILE; until it is done, chunks are kept in FILE.parts
  -q, --quiet             report nothing but trouble
  -v, --verbose           say on stderr how many chunks are left to do
  -h, --help              show this help
      --version           show the version

Example:
  gg-sweep -s 1 -n 100000 'gg-init | gg-apply | gg-check -a' | gg-stats

See man gg-sweep, and man gg for a tour.
END
}

refuse() {
    printf 'gg-sweep: %s\n' "$1" >&2
    exit 2
}

count_of() {
    [[ $2 =~ ^[0-9]{1,15}$ ]] || refuse "$1 takes a whole number; got \"$2\""
    echo $((10#$2))
}

read_options() {
    local parsed longs=count:,seed:,grammar:,define:,jobs:,chunk:,sshlogin:,resume:,output:
    parsed=$(getopt -n gg-sweep -o n:s:g:D:j:S:o:qvh -l "$longs,quiet,verbose,help,version" -- "$@") || exit 2
    eval "set -- $parsed"
    count=1000 chunk=0 seed='' folder='' output=- verbose=false quiet=false start=() spread=()
    while [ "$1" != -- ]; do
        case $1 in
        -n | --count) count=$(count_of --count "$2") && shift ;;
        --chunk) chunk=$(count_of --chunk "$2") && shift ;;
        -s | --seed) seed=$2 && shift ;;
        -g | --grammar | -D | --define) start+=("$1" "$2") && shift ;;
        -j | --jobs) spread+=(--jobs "$2") && shift ;;
        -S | --sshlogin) spread+=(--sshlogin "$2" --workdir .) && shift ;;
        --resume) folder=$2 && shift ;;
        -o | --output) output=$2 && shift ;;
        -q | --quiet) quiet=true ;;
        -v | --verbose) verbose=true ;;
        -h | --help) usage && exit ;;
        --version) echo 'gg-sweep (gg) @VERSION@' && exit ;;
        esac || exit 2
        shift
    done
    shift
    [ $# -gt 0 ] || refuse 'give a pipeline to run, in quotes; try --help'
    if [ $# = 1 ]; then pipeline=$1; else pipeline=${*@Q}; fi
    [ "$chunk" -gt 0 ] || chunk=$((count > 80000 ? 5000 : count / 16 + 1))
}

# The pipeline, with each chunk's first seed and count put in.
seeded_pipeline() {
    local source="^[[:space:]]*'?(gg-init|gg-cardgen)'?([[:space:]|].*|$)"
    if [[ $pipeline != *'{seed}'* && $pipeline =~ $source ]]; then
        pipeline="${BASH_REMATCH[1]} -s {seed} -n {count} ${start[*]@Q} ${BASH_REMATCH[2]}"
    elif [[ $pipeline != *'{seed}'* ]]; then
        pipeline="gg-init -s {seed} -n {count} ${start[*]@Q} | $pipeline"
    fi
    pipeline=${pipeline//'{seed}'/'"$gg_seed"'}
    printf '%s\n' "${pipeline//'{count}'/'"$gg_count"'}"
}

# A script that takes a chunk's number. Its status is the worst in the pipeline, SIGPIPE aside.
job_script() {
    cat <<END
gg_seed=\$(($seed + \$1 * $chunk)) gg_count=\$(($count - \$1 * $chunk))
gg_count=\$((gg_count < $chunk ? gg_count : $chunk)) gg_worst=0
$(seeded_pipeline)
for gg_status in "\${PIPESTATUS[@]}"; do
    gg_worst=\$((gg_status != 141 && gg_status > gg_worst ? gg_status : gg_worst))
done
printf '%s%03d' ${TRAILER@Q} "\$gg_worst"
exit \$((gg_worst > 1))
END
}

open_folder() {
    if [ -z "$folder" ] && [[ $output == - || $output == /dev/* || (-e $output && ! -f $output) ]]; then
        folder=$scratch/own
    fi
    folder=${folder:-$output.parts}
    mkdir -p -- "$folder" 2>/dev/null || refuse "cannot make the folder $folder"
    folder=$(realpath -- "$folder")
    ln -s "$folder" "$scratch/parts" # parallel would read any braces in the real name

    # Jobs that outlive a killed run hold this lock until they end.
    exec 9>>"$folder/lock"
    flock 9
    [ -n "$seed" ] || [ ! -s "$folder/seed" ] || seed=$(<"$folder/seed")
    seed=$(gg-init --lattice 1 ${seed:+-s "$seed"} | sed -n '1s/.*"seed":\([0-9]*\).*/\1/p') || exit 2
    [ ! -s "$folder/job" ] || [ "$(<"$folder/job")" = "$(job_script)" ] ||
        refuse "$folder holds part of a different sweep; repeat that command, or remove the folder"
    echo "$seed" >"$folder/seed"
    job_script >"$folder/job.new" && mv "$folder/job.new" "$folder/job"
}

# Sets status for a chunk: 0, 1, or 2 if it failed or is not complete.
read_status() {
    case $(tail -c "$TRAILER_SIZE" "$folder/$1.out" 2>/dev/null | tr -d '\0') in
    "${TRAILER}000") status=0 ;;
    "${TRAILER}001") status=1 ;;
    *) status=2 ;;
    esac
}

run_chunks() {
    local i left=()
    for ((i = 0; i < chunks; i++)); do
        [ -e "$folder/$i.out" ] && read_status "$i" && [ "$status" -lt 2 ] || left+=("$i")
    done
    ! $verbose || echo "gg-sweep: ${#left[@]} of $chunks chunks to do, from seed $seed" >&2
    [ ${#left[@]} -gt 0 ] || return 0
    $quiet || [ ! -t 2 ] || spread+=(--bar)
    printf '%s\0' "${left[@]}" |
        parallel --will-cite --null --halt soon,fail=1 "${spread[@]}" --results "$scratch/parts/{1}.out" \
            --quote bash -c '{2}' gg-sweep '{1}' :::: - ::: "$(<"$folder/job")" \
            2> >(if [ -t 2 ] && ! $quiet; then cat >&2; else cat >"$folder/log"; fi) >/dev/null || true
}

# A chunk that says no and writes nothing, as gg-pick may, is a no only if they all are.
judge_chunks() {
    local i silent=0
    verdict=0
    for ((i = 0; i < chunks; i++)); do
        read_status "$i"
        if [ "$status" = 2 ]; then
            cat "$folder/$i.out.err" >&2 2>/dev/null || true
            [ -s "$folder/$i.out.err" ] || cat "$folder/log" >&2 2>/dev/null || true
            refuse "the chunk from seed $((seed + i * chunk)) failed"
        elif [ "$status" = 1 ] && [ "$(stat -c %s "$folder/$i.out")" = "$TRAILER_SIZE" ]; then
            silent=$((silent + 1))
        else
            verdict=$((verdict | status))
        fi
    done
    verdict=$((verdict | (chunks > 0 && silent == chunks)))
}

join_chunks() {
    local i
    for ((i = 0; i < chunks; i++)); do
        [ ! -s "$folder/$i.out.err" ] || $quiet || cat "$folder/$i.out.err" >&2
        head -c "-$TRAILER_SIZE" "$folder/$i.out" || exit $(($? == 141 ? 141 : 2))
    done
}

read_options "$@"
command -v parallel >/dev/null || refuse 'GNU parallel is not installed; it is in the package parallel'
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
open_folder
chunks=$(((count + chunk - 1) / chunk))
run_chunks
judge_chunks
if [ "$output" = - ]; then
    join_chunks
elif [[ $output == /dev/* || (-e $output && ! -f $output) ]]; then
    join_chunks >>"$output"
else
    target=$(realpath -m -- "$output")
    { join_chunks >"$target.$$" && mv -- "$target.$$" "$target"; } || refuse "cannot write $output"
    [ "$folder" != "$(realpath -m -- "$output.parts")" ] || rm -rf -- "$folder"
fi
exit "$verdict"
