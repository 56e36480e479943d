# Narration, without a model. $TRACERY may name the folder of the npm package tracery-grammar.
# shellcheck shell=bash disable=SC2154 # scripts/bench sets cpu and peak
gg-init -s 1 -n 300 | gg-apply >dungeons
gg-init -s 1 | gg-apply >dungeon
measure "gg-narrate dungeons"
narrating=$cpu
report "narrate a default dungeon, in a batch" "$(calc "1000 * $cpu / 300") ms, $(calc "$peak") MB"
measure "jq -c . dungeons"
report "the same batch through jq -c ." "$(calc "1000 * $cpu / 300") ms: $(calc "$cpu / $narrating")x"
measure "for i in {1..200}; do gg-narrate dungeon; done"
report "narrate a default dungeon, a process each" "$(calc "1000 * $cpu / 200") ms"

story=$ROOT/tests/fixtures/narrate/story.json
measure "gg-narrate -t space_opera -p '$story' --say '#origin#' -n 100000"
ours=$cpu
result="$(calc "10 * $cpu") us a line"
if [ -n "${TRACERY-}" ]; then
    measure "node -e 'const t = require(process.env.TRACERY), g = t.createGrammar(require(process.argv[1]));
        g.addModifiers(t.baseEngModifiers);
        console.log(Array.from({length: 1e5}, () => g.flatten(\"#origin#\")).join(\"\\n\"))' '$story'"
    result+="; Tracery $(calc "10 * $cpu") us: $(calc "$cpu / $ours")x"
fi
report "expand a Tracery grammar" "$result"
