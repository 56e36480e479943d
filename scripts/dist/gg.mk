# Pattern rules for making things with gg. In your Makefile:
#
#     include /usr/local/share/gg/gg.mk
#
# A target is GRAMMAR.KIND, or GRAMMAR.SEED.KIND, as in "make dungeon.42.pdf cave.html". GRAMMAR is
# your GRAMMAR.gg, .json or .js, or else a shipped name. See gg(7) for the kinds.

SHELL := bash
.SHELLFLAGS := -o pipefail -c
.DELETE_ON_ERROR:
.SECONDEXPANSION:

# More options for gg-init, such as -D rooms=40, and for gg-narrate.
GG_INIT ?=
GG_NARRATE ?=

gg_file = $(firstword $(wildcard $(addprefix $(basename $*),.gg .json .js)))
gg_seed = $(patsubst .%,-s %,$(suffix $*))
gg_grow = gg-init -g $(or $(gg_file),$(notdir $(basename $*))) $(gg_seed) $(GG_INIT) | gg-apply
gg_tell = $(gg_grow) | gg-narrate $(GG_NARRATE)

%.ndjson: $$(gg_file)
	$(gg_grow) >$@

%.dot: $$(gg_file)
	$(gg_grow) | gg-todot >$@

%.pdf: $$(gg_file)
	$(gg_grow) | gg-todot | dot -Tpdf >$@

%.png: $$(gg_file)
	$(gg_grow) | gg-todot | dot -Tpng >$@

%.svg: $$(gg_file)
	$(gg_grow) | gg-layout | gg-draw >$@

%.tmj: $$(gg_file)
	$(gg_grow) | gg-layout | gg-convert --to tiled -o $@

%.html: $$(gg_file)
	$(gg_tell) | gg-play --html >$@

%.twee: $$(gg_file)
	$(gg_tell) | gg-convert --to twee >$@

%.ink: $$(gg_file)
	$(gg_tell) | gg-convert --to ink >$@
