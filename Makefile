# Every tools/NAME.c becomes build/bin/NAME, linked with all that it needs of lib/.
VERSION = 1.0

PREFIX ?= /usr/local
prefix ?= $(PREFIX)
bindir ?= $(prefix)/bin
datadir ?= $(prefix)/share
mandir ?= $(datadir)/man

BUILD ?= build
CFLAGS ?= -O2 -g
GG_CPPFLAGS = -Ilib -D_GNU_SOURCE -DGG_VERSION='"$(VERSION)"'
GG_CFLAGS = -std=gnu11 -ffp-contract=off -Wall -Wextra $(WERROR)
GG_LIBS = -Wl,--as-needed -ljansson -lpcre2-8 -lunistring -lplanarity -lpng -lm
SANITIZE = -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

LIB_SOURCES := $(sort $(wildcard lib/*/*.c))
TOOL_SOURCES := $(sort $(wildcard tools/*.c))
TEST_SOURCES := $(sort $(wildcard tests/*/*.c))
HEADERS := $(sort $(wildcard lib/*/*.h tests/*/*.h))
CONTENT := $(sort $(shell find grammars -type f))
ASSETS := $(sort $(wildcard lib/*/assets/*))
PAGES := $(sort $(wildcard man/*.[157]))

TOOLS = $(TOOL_SOURCES:tools/%.c=$(BUILD)/bin/%)
SCRIPT_TOOLS = $(patsubst tools/%.sh,$(BUILD)/bin/%,$(wildcard tools/*.sh))
TEST_PROGRAMS = $(patsubst tests/programs/%.c,$(BUILD)/tests/%,$(wildcard tests/programs/*.c)) \
	$(BUILD)/tests/gg-apply-oracle
LIBRARY = $(BUILD)/libgg.a

COMPILE = $(CC) $(GG_CPPFLAGS) $(CPPFLAGS) $(GG_CFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(GG_LIBS) $(LDLIBS)

.PHONY: all test-programs test test-sanitized lint format bench install uninstall clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(TOOLS) $(SCRIPT_TOOLS)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE)

# The folders are prerequisites so that removing a file counts as a change.
$(BUILD)/shipped.c: scripts/embed $(CONTENT) $(ASSETS) $(sort $(dir $(CONTENT) $(ASSETS)))
	@mkdir -p $(@D)
	scripts/embed $(CONTENT) $(ASSETS) >$@

$(BUILD)/obj/shipped.o: $(BUILD)/shipped.c
	@mkdir -p $(@D)
	$(COMPILE)

$(LIBRARY): $(LIB_SOURCES:%.c=$(BUILD)/obj/%.o) $(BUILD)/obj/shipped.o
	@rm -f $@
	@$(AR) qcs $@ $^

$(TOOLS): $(BUILD)/bin/%: $(BUILD)/obj/tools/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK)

$(SCRIPT_TOOLS): $(BUILD)/bin/%: tools/%.sh
	@mkdir -p $(@D)
	sed 's/@VERSION@/$(VERSION)/' $< >$@
	@chmod +x $@

$(BUILD)/tests/%: $(BUILD)/obj/tests/programs/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK)

# gg-apply again, but with the matcher that searches everything in place of the library's.
$(BUILD)/tests/gg-apply-oracle: $(BUILD)/obj/tools/gg-apply.o $(BUILD)/obj/tests/oracle/matcher.o \
		$(LIBRARY)
	@mkdir -p $(@D)
	$(LINK)

test-programs: all $(TEST_PROGRAMS)

test: test-programs
	BUILD=$(BUILD) scripts/suite $(TESTS)

test-sanitized:
	$(MAKE) BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)' test

lint:
	scripts/lint $(GG_CPPFLAGS) $(GG_CFLAGS)

format:
	clang-format -i $(LIB_SOURCES) $(TOOL_SOURCES) $(TEST_SOURCES) $(HEADERS)

bench: all
	BUILD=$(BUILD) scripts/bench

install: all
	install -d "$(DESTDIR)$(bindir)"
	install -m 755 $(TOOLS) $(SCRIPT_TOOLS) "$(DESTDIR)$(bindir)"
	for page in $(PAGES); do \
		install -D -m 644 $$page "$(DESTDIR)$(mandir)/man$${page##*.}/$${page#man/}" || exit; done
	for file in $(CONTENT); do \
		install -D -m 644 $$file "$(DESTDIR)$(datadir)/gg/$${file#grammars/}" || exit; done

uninstall:
	for tool in $(notdir $(TOOLS) $(SCRIPT_TOOLS)); do rm -f "$(DESTDIR)$(bindir)/$$tool"; done
	for page in $(PAGES); do rm -f "$(DESTDIR)$(mandir)/man$${page##*.}/$${page#man/}"; done
	for file in $(CONTENT); do rm -f "$(DESTDIR)$(datadir)/gg/$${file#grammars/}"; done
	! test -d "$(DESTDIR)$(datadir)/gg" || find "$(DESTDIR)$(datadir)/gg" -type d -empty -delete

clean:
	rm -rf $(BUILD)

-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d)
