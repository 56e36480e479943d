#!/usr/bin/env bats
# The manual's examples do what it says.
load common

# Each page's examples run in a folder of their own.
check_section() {
    local page faults=0
    for page in "$ROOT"/man/*.["$1"]; do
        mkdir "${page##*/}"
        (cd "${page##*/}" && python3 "$ROOT/tests/examples.py" "$page") || faults=$((faults + 1))
    done
    same "$faults" 0
}

@test "examples of the tools" {
    check_section 1
}

@test "examples of the formats and guides" {
    check_section 57
}
