#!/usr/bin/env bash
# Times each command beside its baseline, in one run, and prints the ratio.
#
# Usage: benches/ratios.sh [PUZZLES [ROWS]]
#   PUZZLES  the folder of public collections (see docs/performance.md), with `variants` beside it
#   ROWS     a regular expression that picks rows by name
# With RELEASED set to the folder of an earlier release's commands, each row measures those too. A last
# column then gives our figure as a share of theirs, and says WORSE if it is worse by over a tenth.
set -euo pipefail
export LC_ALL=C

puzzles=${1:+$(realpath "$1")}
rows=${2:-.}
released=${RELEASED:+$(realpath "$RELEASED")}
root=$(realpath "$(dirname "$0")/..")
export PATH=$root/target/release:$PATH:$root/target/solvers
unset SUDOKU_SOLVER
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
ln -s "${puzzles:-none}" puzzles
ln -s "${puzzles:-none}/../variants" variants
skipped=()

# wanted NAME NEED...: whether the row is picked and has its files and programs.
wanted() {
    name=$1
    [[ $name =~ $rows ]] || return 1
    for need in hyperfine jq "${@:2}"; do
        if [ ! -e "$need" ] && ! type -P "$need" > /dev/null; then
            skipped+=("$name (needs ${need/#puzzles/\$PUZZLES})")
            return 1
        fi
    done
}

# seconds RUNS STATUS COMMAND: the median wall time. A run must end in STATUS, since a failure is
# fast. A plain command runs without a shell, whose start would swamp a short time.
seconds() {
    local shell=none
    [[ $3 =~ [\|\<\>\;] ]] && shell=sh
    hyperfine --shell "$shell" --runs "$1" --warmup $(($1 / 5)) --ignore-failure --style none \
        --export-json times.json "$3" 2> /dev/null
    jq -er --argjson status "$2" \
        '.results[0] | if all(.exit_codes[]; . == $status) then .median else error("\(.command) failed") end' times.json
}

megabytes() {
    command time -f %M -o memory.txt "$@" > /dev/null || true
    awk '{ kb = $1 } END { print kb / 1024 }' memory.txt
}

# ours MEASUREMENT...: its figure and, after that, its figure with the released commands.
ours() {
    local figure earlier=
    figure=$("$@") || return
    if [ -n "$released" ]; then
        earlier=$(PATH=$released:$PATH "$@") || return
    fi
    echo "$figure $earlier"
}

# report OURS BASELINE UNIT KIND MUST [AIM], where KIND is `faster` (a speed-up), `of` (a share), `more` (a
# multiple that should be high) or `least` (a count, which is judged by itself).
report() {
    awk -v name="$name" -v figures="${1:?}" -v base="${2:?}" -v unit="$3" -v kind="$4" -v must="$5" -v aim="${6:-$5}" 'BEGIN {
        has_earlier = split(figures, figure) == 2
        ours = figure[1]
        sign = kind == "of" ? -1 : 1
        ratio = kind == "least" ? ours : kind == "faster" ? base / ours : ours / base
        verdict = sign * (ratio - must) < 0 ? "MISSED" : aim != must && sign * (ratio - aim) >= 0 ? "aim" : "must"
        printf "%-26s %10.4g %10.4g %-3s %7.2f%s %-6s %5s %5s  %-6s", name, ours, base, unit, ratio, kind == "least" ? " " : "x", kind, must, aim, verdict
        if (has_earlier) {
            share = ours / figure[2]
            is_worse = kind == "least" ? share < 0.9 : share > 1.1
            printf " %8.2f%s", share, is_worse ? " WORSE" : ""
        }
        print ""
    }'
}

seconds_since() { awk "BEGIN { print $EPOCHREALTIME - $1 }"; }

# scaled FIGURES FACTOR
scaled() {
    local figure
    for figure in ${1:?}; do awk "BEGIN { print $figure * $2 }"; done | xargs
}

printf '%-26s %10s %10s %-3s %15s %5s %5s  %-6s %s\n' row ours baseline '' ratio must aim meets "${released:+released}"

hardest=puzzles/9x9/hardest_5000.txt
builtin='run --solver builtin'

for row in 'hardest_5000 4 8' 'top1465 1.5 4' 'royle17_49151 1.5 4'; do
    read -r set must aim <<< "$row"
    if wanted "builtin-$set" "puzzles/9x9/$set.txt" qqwing; then
        grep -v '^#' "puzzles/9x9/$set.txt" > set.txt
        one_job=$(ours seconds 15 0 "$builtin --jobs 1 set.txt")
        if [ "$set" = hardest_5000 ]; then
            name+=-two-jobs report "$(ours seconds 15 0 "$builtin --jobs 2 set.txt")" "${one_job%% *}" s faster 1.7 1.95
        fi
        report "$one_job" "$(seconds 3 0 'qqwing --solve --one-line < set.txt')" s faster "$must" "$aim"
    fi
done

top1465=puzzles/9x9/top1465.txt
if wanted certify-top1465 $top1465; then
    report "$(ours seconds 5 0 "$builtin --jobs 1 --unique --certify $top1465")" \
        "$(seconds 5 0 "$builtin --jobs 1 --unique --amo auto $top1465")" s of 8 3
fi

if wanted confirm-top1465 $top1465 kissat; then
    unique="run --solver kissat --unique $top1465"
    report "$(ours seconds 7 0 "$unique")" "$(seconds 7 0 "$unique --trust")" s of 1.3
fi

# One puzzle at a time, as a user would check them.
if wanted confirm-ladder kissat; then
    ladder() { echo "for p in '$root'/fixtures/unique/*; do run --solver kissat --unique $1 \"\$p\" || exit; done"; }
    report "$(ours seconds 1 0 "$(ladder '')")" "$(seconds 1 0 "$(ladder --trust)")" s of 2.5 1.5
fi

# The loop is timed on every tenth puzzle.
for row in 'kissat 6' 'cadical 2.5'; do
    read -r solver must <<< "$row"
    if wanted "$solver-hardest" $hardest "$solver"; then
        awk 'NR % 10 == 0' $hardest > tenth.txt
        loop="while read -r p; do echo \$p | sudoku2cnf | $solver -q | model2sudoku || exit; done < tenth.txt"
        report "$(ours seconds 3 0 "run --solver $solver --jobs 1 $hardest")" \
            "$(scaled "$(seconds 1 0 "$loop")" 10)" s faster "$must" 15
    fi
done

echo .......8...6.8.1..7....3..4.47..5...5..34............53....4.........9...1.9...6. > 20193.txt
echo .......8...6.8.1..7....3..4.47..5...5..34............53....4.........9...1.9..... > 445172.txt

# in_turn COMMAND: our median seconds and the released commands'. The two take turns, so that a busy
# moment of the machine slows both.
in_turn() {
    for _ in {1..21}; do
        echo "[$(seconds 1 0 "$1"), $(PATH=$released:$PATH seconds 1 0 "$1")]"
    done | jq -rs 'transpose | map(sort | .[length / 2 | floor]) | join(" ")'
}

# tdoku is not run here. These targets come from its lead over release 0.2.0 (see docs/performance.md).
for row in "17-clue 1.4 2 puzzles/9x9/royle17_49151.txt" "top1465 1.1 1.5 $top1465" "hardest 1 1.25 $hardest" \
    "count 1.5 3 445172.txt --count"; do
    read -r work_name must aim file flag <<< "$row"
    wanted "over-0.2.0-$work_name" "$file" || continue
    if [ -z "$released" ] || [ "$("$released/run" --version)" != 'run 0.2.0' ]; then
        skipped+=("$name (needs release 0.2.0 in \$RELEASED)")
        continue
    fi
    read -r our_time their_time < <(in_turn "$builtin --jobs 1 $flag $file")
    report "$our_time" "$their_time" s faster "$must" "$aim"
done

if wanted count-445172 clasp; then
    [ "$($builtin --count 445172.txt)" = 445172 ]
    sudoku2cnf --encoding extended 445172.txt -o extended.cnf
    clasp=$(seconds 3 30 'clasp -n 0 -q extended.cnf')
    report "$(ours seconds 5 0 "$builtin --count 445172.txt")" "$clasp" s of 2 1
    name+=-one-job report "$(ours seconds 5 0 "$builtin --count --jobs 1 445172.txt")" "$clasp" s of 2 1
fi

# hard_variants COMMAND: the seconds for each puzzle whose status is known, with at most 20 for one.
hard_variants() {
    local file status start
    while IFS=$'\t' read -r file status _; do
        [[ $status =~ ^(unique|multiple|unsolvable)$ ]] || continue
        start=$EPOCHREALTIME
        [[ $($1 --jobs 1 --unique --timeout 20 --format json "variants/hard/$file" 2> /dev/null | jq -r .status) =~ $status|unknown ]] || return
        seconds_since "$start"
    done < variants/hard/expected.tsv
}
geometric_mean() { awk '{ sum += log($1) } END { print exp(sum / NR) }'; }
mean_and_slowest() {
    "$@" > times.txt || return
    echo "$(geometric_mean < times.txt) $(sort -g times.txt | tail -n 1)"
}

# The baseline is the Interactive Sudoku Solver's times, as the list gives them.
if wanted variant-hard variants/hard; then
    read -r mean slowest earlier_mean earlier_slowest < <(ours mean_and_slowest hard_variants "$builtin")
    theirs=$(awk -F'\t' 'NR > 1 && $2 != "not known" { sub(">", "", $3); print $3 }' variants/hard/expected.tsv | geometric_mean)
    report "$mean $earlier_mean" "$theirs" s of 2 0.5
    name+=-slowest report "$slowest $earlier_slowest" 20 s of 0.99
fi

if wanted count-per-solution; then
    report "$(scaled "$(ours seconds 3 0 "$builtin --count 445172.txt")" '1e6 / 445172')" \
        "$(scaled "$(seconds 20 0 "$builtin --count 20193.txt")" '1e6 / 20193')" us of 1.3 1
fi

if wanted count-kissat-per-solution kissat; then
    [ "$(run --solver kissat --count 20193.txt)" = 20193 ]
    sudoku2cnf 20193.txt -o plain.cnf
    report "$(scaled "$(ours seconds 3 0 'run --solver kissat --count 20193.txt')" '1e6 / 20193')" \
        "$(scaled "$(seconds 100 10 'kissat -q plain.cnf')" 1e6)" us of 0.5 0.1
fi

if wanted explain-candidates; then
    report "$(scaled "$(ours seconds 200 0 'sudoku-explain candidates 445172.txt')" 1e3)" \
        "$(scaled "$(seconds 200 0 "$builtin 445172.txt")" 1e3)" ms of 50
fi

# The baseline is one check for each of the puzzle's givens, in one process.
if wanted explain-redundant; then
    puzzle=$(sudoku-explain show --format line "$root/fixtures/escargot.sudoku" | tee unique.txt)
    givens=${puzzle//./}
    for _ in $(seq ${#givens}); do echo "$puzzle"; done > copies.txt
    report "$(scaled "$(ours seconds 200 0 'sudoku-explain redundant unique.txt')" 1e3)" \
        "$(scaled "$(seconds 200 0 "$builtin --unique --jobs 1 copies.txt")" 1e3)" ms of 1
fi

if wanted explain-audit; then
    sudoku2cnf --encoding minimal --numbering decimal 445172.txt -o course.cnf
    report "$(ours seconds 5 0 'sudoku-explain audit --numbering decimal course.cnf')" 1 s of 1
fi

large=puzzles/large/metcalf_49x49.txt
if wanted encode-49x49 $large; then
    sudoku2cnf --encoding extended $large -o large.cnf
    report "$(ours seconds 20 0 "sudoku2cnf --encoding extended $large | wc -c")" "$(seconds 20 0 'cat large.cnf | wc -c')" s of 3 1.5
    name+=-memory report "$(ours megabytes sudoku2cnf --encoding extended $large)" 32 MB of 1
fi

# solve_each TIMEOUT COMMAND FILE...: how many of the files are solved, and the seconds for all.
solve_each() {
    local solved=0 start=$EPOCHREALTIME file
    for file in "${@:3}"; do
        $2 --timeout "$1" "$file" > /dev/null 2>&1 && ((++solved))
    done
    echo "$solved $(seconds_since "$start")"
}
number_solved() { solve_each "$@" | cut -d' ' -f1; }
total_time() { solve_each "$@" | cut -d' ' -f2; }

sparse=puzzles/alldiff/sparse
if wanted large-sparse $sparse kissat; then
    read -r solved time earlier_solved earlier_time < <(ours solve_each 10 "$builtin --jobs 1" $sparse/*)
    read -r theirs their_time < <(solve_each 10 'run --solver kissat --jobs 1' $sparse/*)
    report "$time $earlier_time" "$their_time" s of 0.1 0.03
    name+=-solved report "$solved $earlier_solved" "$theirs" '' least 20
    name+=-memory report "$(ours megabytes $builtin --jobs 1 $sparse/inst81x81_0_0.txt)" 200 MB of 1
    name+=-unique report "$(ours total_time 30 "$builtin --jobs 1 --unique" $sparse/*)" "$time" s of 2 1.2
    name+=-default report "$(ours number_solved 10 'run --jobs 2' $sparse/*)" "$theirs" '' least 20
fi

tight=puzzles/alldiff/hard
if wanted large-hard-solved $tight kissat; then
    report "$(ours number_solved 30 "$builtin --jobs 1" $tight/*)" \
        "$(number_solved 30 'run --solver kissat --jobs 1' $tight/*)" '' least 7 10
fi

if wanted large-default-ladder kissat; then
    report "$(ours total_time 60 'run --jobs 2' "$root"/fixtures/hard/*)" \
        "$(total_time 60 'run --solver kissat' "$root"/fixtures/hard/*)" s of 1.5 1
fi

huge=puzzles/large/sudoku-400-1.txt
if wanted solve-400x400 $huge minisat; then
    sudoku2cnf --compact $huge -o large.cnf
    report "$(ours seconds 3 0 "$builtin $huge")" "$(seconds 3 10 'minisat -no-pre large.cnf')" s of 1.5 0.5
    name+=-memory report "$(ours megabytes $builtin $huge)" 1024 MB of 1
fi

echo 1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.. > escargot.txt

unique="$builtin --jobs 1 --unique"
fpuzzles=variants/fpuzzles.txt
median_of_links() {
    local link
    while read -r link; do
        echo "$link" > link.txt
        seconds 3 0 "$unique --ignore-unread link.txt"
    done < $fpuzzles > medians.txt
    jq -s 'sort | .[length / 2 | floor] * 1e3' medians.txt
}
if wanted variant-fpuzzles-median $fpuzzles; then
    report "$(ours median_of_links)" 50 ms of 1 0.2
fi

for row in 'tarek 5 0.2' 'hardest 60 0.33'; do
    read -r set must aim <<< "$row"
    if wanted "variant-killer-$set" "variants/killer-$set.txt"; then
        report "$(ours seconds 1 0 "$unique variants/killer-$set.txt")" "$must" s of 1 "$aim"
    fi
done

if wanted escargot qqwing; then
    report "$(scaled "$(ours seconds 2000 0 "$builtin < escargot.txt")" 1e3)" \
        "$(scaled "$(seconds 2000 0 'qqwing --solve --one-line < escargot.txt')" 1e3)" ms of 1 0.5
fi

royle=puzzles/9x9/royle17_49151.txt
if wanted stream-memory $royle; then
    for _ in {1..10}; do cat $royle && echo; done > tenfold.txt
    report "$(ours megabytes $builtin tenfold.txt)" "$(megabytes $builtin $royle)" MB of 1.2
fi

for row in "rate-17-clue rate $royle 30 5" "rate-hardest rate $hardest 500 100" "canonical-17-clue canonical $royle 15 2"; do
    read -r row_name subcommand set must aim <<< "$row"
    # These rows leave out the released commands, which may not have the subcommand.
    if wanted "$row_name" "$set"; then
        explain="sudoku-explain $subcommand --jobs 1"
        report "$(seconds 5 0 "$explain $set")" "$(seconds 10 0 "$builtin --jobs 1 $set")" s of "$must" "$aim"
        for _ in {1..4}; do cat "$set" && echo; done > fourfold.txt
        name+=-memory report "$(megabytes $explain fourfold.txt)" "$(megabytes $explain "$set")" MB of 1.2
    fi
done

for grade in easy medium hard expert; do
    if wanted "generate-$grade"; then
        plain='sudoku-gen --count 100 --seed 1 --jobs 1'
        report "$(seconds 10 0 "$plain --grade $grade")" "$(seconds 20 0 "$plain")" s of 30 10
    fi
done

if wanted default-hardest $hardest kissat; then
    report "$(ours seconds 10 0 "run --jobs 1 $hardest")" "$(seconds 10 0 "$builtin --jobs 1 $hardest")" s of 2.5 1.5
fi

if wanted generate qqwing; then
    report "$(ours seconds 5 0 'sudoku-gen --count 300 --seed 1 --jobs 1')" "$(seconds 3 0 'qqwing --generate 300 --one-line')" s faster 1
fi

if wanted generate-samurai; then
    report "$(seconds 5 0 'sudoku-gen --board samurai --seed 1')" 2 s of 1
fi

if wanted generate-49x49; then
    report "$(ours seconds 5 0 'sudoku-gen --box 7x7 --givens 45 --seed 1')" 5 s of 1
fi

# conflicts_of GEN_FLAGS: the geometric mean of kissat's conflicts on ten 25x25s with 44% givens. Each
# count is taken as one more, since a puzzle may need none.
conflicts_of() {
    sudoku-gen --box 5x5 --givens 44 $1 --count 10 --seed 1 > ten.txt
    rm -f ten.jsonl
    sudoku-bench run ten.txt --solver kissat --timeout 10m --out ten.jsonl > /dev/null
    jq -e 'if .status == "sat" then .conflicts + 1 else error("not solved") end' ten.jsonl > counts.txt || return
    geometric_mean < counts.txt
}

# These rows leave out the released commands, which may have no --balanced.
if wanted balanced-conflicts kissat; then
    report "$(conflicts_of --balanced)" "$(conflicts_of '')" '' more 5 20
fi

if wanted balanced-generate; then
    report "$(seconds 20 0 'sudoku-gen --box 5x5 --givens 44 --balanced --seed 1')" 1 s of 1
fi

# How many of 40 have no solution and take over 3,000 conflicts to refute.
if wanted balanced-swaps kissat; then
    sudoku-gen --box 5x5 --givens 45 --balanced --swaps 5 --count 40 --seed 1 > swapped.txt
    sudoku-bench run swapped.txt --solver kissat --timeout 20 --trust --out swapped.jsonl > /dev/null
    report "$(jq -s 'map(select(.status == "unsat" and .conflicts > 3000)) | length' swapped.jsonl)" 40 '' least 5
fi

if wanted dict gzip zgrep; then
    build='sudoku-dict build -o dict.gz'
    name=dict-build report "$(ours seconds 3 0 "$build")" "$(zcat dict.gz > dict.txt && seconds 1 0 'gzip -1 -c dict.txt')" s of 1
    name=dict-size report "$(scaled "$(wc -c < dict.gz)" 2^-20)" "$(scaled "$(wc -c < dict.txt)" 2^-20)" MB of 0.1
    name=dict-build-memory report "$(ours megabytes $build 2> /dev/null)" 100 MB of 1
    rm dict.txt
    sudoku-gen --count 100 --seed 1 > hundred.txt
    one=$(ours seconds 5 1 'sudoku-dict lookup dict.gz escargot.txt')
    name=dict-lookup report "$one" "$(seconds 1 1 'zgrep -f escargot.txt dict.gz')" s faster 3
    name=dict-lookup-100 report "$(ours seconds 5 1 'sudoku-dict lookup dict.gz hundred.txt')" "${one%% *}" s of 2
    name=dict-lookup-memory report "$(ours megabytes sudoku-dict lookup dict.gz hundred.txt 2> /dev/null)" 100 MB of 1
fi

[ ${#skipped[@]} = 0 ] || printf 'not run: %s\n' "${skipped[@]}"
