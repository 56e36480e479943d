# Small dungeons, typed in a shorthand.

# level LINE...: a stream with a start "s" and a win "w". Other nodes are rooms unless declared.
#   'k {"type":"key","pairId":"A"}'    a node
#   'a > b LABEL'                      an edge; the label may be left out
#   'a = b LABEL'                      the same, with an open edge back
level() {
    printf '%s\n' 's {"type":"start"}' 'w {"type":"win"}' "$@" | jq -Rnc '
        [inputs | capture("^(?<a>\\S+)( (?<way>[>=]) (?<b>\\S+))? ?(?<text>.*)$")
                | .value = (if .text == "" then {} else .text | fromjson end)] as $lines
        | ($lines | map(select(.way | not) | {(.a): .value}) | add) as $declared
        | ($lines | map(.a, .b // empty) | unique[] | {node: ., "label": ($declared[.] // {type: "room"})}),
          ($lines[] | select(.way) | {edge: [.a, .b], "label": .value},
                                     (select(.way == "=") | {edge: [.b, .a]}))'
}

# found FILTER: the findings for the graph on stdin, through jq.
found() {
    gg-check -a | header ".check | $1"
}

# shellcheck disable=SC2034 # for the tests
SMALL_KEY='{"type":"room","gives":{"small_key":1}}' SMALL_DOOR='{"prereq":{"spend":{"small_key":1}}}'
