# The development build, which ./dev drives: incremental, and out of tree in .build/VARIANT.
# Users build with phpize; see config.m4.

VARIANT ?= release
OUT := .build/$(VARIANT)
LIBRARIES := re2 libpcre2-8 libutf8proc libcurl libcrypto zlib libarchive

SANITIZE := -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all
# As in config.m4, but for link-time optimization, which would make each change take as long as a whole build.
FLAGS_release := -O2 -g -DNDEBUG -fno-plt
# The sanitizers' checks mislead gcc's analysis of bounds, which the release build keeps.
FLAGS_asan := $(SANITIZE) -Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread
FLAGS_tsan := -O1 -g -fsanitize=thread
FLAGS_coverage := -O0 --coverage
FLAGS_fuzz := $(SANITIZE) -fsanitize=fuzzer-no-link

CACHE := $(shell command -v ccache)
CC := $(if $(filter fuzz,$(VARIANT)),clang,gcc)
CXX := $(if $(filter fuzz,$(VARIANT)),clang++,g++)
SOURCE_FLAGS := -D_GNU_SOURCE -iquote src $(shell pkg-config --cflags $(LIBRARIES))
PHP_FLAGS := -iquote . -DCOMPILE_DL_BASHBOX $(patsubst -I%,-isystem %,$(shell php-config --includes))
WARNINGS := -Wall -Wextra -Wshadow -Wvla $(if $(filter fuzz,$(VARIANT)),-Wno-missing-field-initializers) -Werror
FLAGS := $(FLAGS_$(VARIANT)) $(WARNINGS) -fPIC -fvisibility=hidden -fno-strict-aliasing $(SOURCE_FLAGS)
LINK_FLAGS := $(shell pkg-config --libs $(LIBRARIES)) -lm

objects = $(patsubst %,$(OUT)/%.o,$(sort $(shell find $(1) -name '*.c' -o -name '*.cc' 2>/dev/null)))
CORE := $(call objects,src)
EXTENSION := $(call objects,ext)
SUPPORT := $(call objects,tests/support)
UNIT_TESTS := $(patsubst %.c,$(OUT)/%,$(wildcard tests/unit/*.c))
FUZZERS := $(patsubst %.c,$(OUT)/%,$(wildcard tests/fuzz/*.c))

.PHONY: extension unit-tests fuzzers core-flags php-flags FORCE
.DELETE_ON_ERROR:
.SECONDARY:

extension: $(OUT)/bashbox.so $(if $(filter asan,$(VARIANT)),$(OUT)/preload.so)
unit-tests: $(UNIT_TESTS)
fuzzers: $(FUZZERS)

core-flags:
	@echo $(SOURCE_FLAGS) -iquote tests
php-flags:
	@echo $(PHP_FLAGS)

$(OUT)/ext/%: FLAGS += $(PHP_FLAGS) -Wno-unused-parameter
$(OUT)/tests/%.o: FLAGS += -iquote tests

$(OUT)/%.c.o: %.c tools/build.mk
	@mkdir -p $(@D)
	$(CACHE) $(CC) -std=gnu11 $(FLAGS) -MMD -MP -c $< -o $@

$(OUT)/%.cc.o: %.cc tools/build.mk
	@mkdir -p $(@D)
	$(CACHE) $(CXX) -std=c++17 $(FLAGS) -MMD -MP -c $< -o $@

# Rewritten only when a source file comes or goes, so that removing one also links again.
$(OUT)/objects: FORCE
	@mkdir -p $(@D)
	@echo $(CORE) $(EXTENSION) | cmp -s - $@ || echo $(CORE) $(EXTENSION) >$@

$(OUT)/bashbox.so: $(CORE) $(EXTENSION) $(OUT)/objects
	$(CXX) $(FLAGS_$(VARIANT)) -shared $(CORE) $(EXTENSION) $(LINK_FLAGS) -o $@

$(OUT)/preload.so: tools/asan_preload.c
	@mkdir -p $(@D)
	$(CC) -D_GNU_SOURCE $(WARNINGS) -shared -fPIC -Wl,-z,initfirst $< -o $@

$(OUT)/core.a: $(CORE) $(SUPPORT) $(OUT)/objects
	rm -f $@
	$(AR) qcsT $@ $(CORE) $(SUPPORT)

$(UNIT_TESTS): %: %.c.o $(OUT)/core.a
	$(CXX) $(FLAGS_$(VARIANT)) $^ $(LINK_FLAGS) -o $@

$(FUZZERS): %: %.c.o $(OUT)/core.a
	$(CXX) $(FLAGS_$(VARIANT)) -fsanitize=fuzzer $^ $(LINK_FLAGS) -o $@

-include $(shell find $(OUT) -name '*.d' 2>/dev/null)
