# Bash completion for gg. Options come from each tool's --help, and names from the tools themselves.
# shellcheck shell=bash

# The grammar that the command line names, in this command or in one that is piped to it.
_gg_grammar() {
    local pattern='.*(-g *|--grammar[= ])([^ |]+)'
    if [[ $COMP_LINE =~ $pattern ]]; then echo "${BASH_REMATCH[2]}"; else echo dungeon; fi
}

_gg_options() {
    "$1" --help | sed -n 's/^  \(\(-.\), \)\{0,1\} *\(--[a-z-]*\).*/\2 \3/p'
}

_gg_choices() {
    case $1:$2:$3 in
    *:-*:*) _gg_options "$1" ;;
    *:-g | *:--grammar | gg-grammar:*:show | gg-grammar:*:stages | gg-grammar:*:lint | \
        gg-grammar:*:canonical | gg-grammar:*:draw) gg-grammar list --names ;;
    *:--theme) gg-narrate --list-themes | cut -d ' ' -f 1 ;;
    *:-[osLD] | *:--output) ;;
    gg-stage:*) gg-grammar stages --names "$(_gg_grammar)" ;;
    gg-grammar:*:gg-grammar) echo list show stages params lint canonical schema draw ;;
    gg-story:*:gg-story) echo import export new cast options 'do' set remove get play lint ;;
    esac 2>/dev/null
}

_gg() {
    mapfile -t COMPREPLY < <(compgen -W "$(_gg_choices "${1##*/}" "$2" "$3" | tr -cd '[:alnum:]_.[:space:]-')" -- "$2")
}

complete -o default -F _gg @TOOLS@
