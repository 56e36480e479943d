#!/usr/bin/env bats
# Real graphgram grammars, and results recorded from graphgram.
load ../../tests/common

@test "the build conforms to graphgram's recorded results" {
    "$SHARED/graphgram/conform" "$BUILD/bin"
}
