# Each tests/core/test_NAME.c is a cmocka program, run as shipped and under the sanitizers.
CORE_TESTS := $(basename $(wildcard tests/core/test_*.c))
CORE_TEST_SUPPORT := $(patsubst %.c,%.o,$(wildcard tests/core/support/*.c))

build/release/tests/core/%.o build/sanitized/tests/core/%.o: C_OPTIONS += -Itests/core

build/release/tests/core/test_%: build/release/tests/core/test_%.o \
    $(addprefix build/release/,$(CORE_TEST_SUPPORT)) build/release/libcore.a | test-packages
	$(CC) $(LDFLAGS) $^ -lcmocka $(CORE_LIBS) -o $@

build/sanitized/tests/core/test_%: build/sanitized/tests/core/test_%.o \
    $(addprefix build/sanitized/,$(CORE_TEST_SUPPORT)) build/sanitized/libcore.a | test-packages
	$(CC) $(SANITIZERS) $^ -lcmocka $(CORE_LIBS) -o $@

.PHONY: test test-core
test: test-core

test-core: $(addprefix build/release/,$(CORE_TESTS)) $(addprefix build/sanitized/,$(CORE_TESTS))
	@set -e; for program in $^; do echo $$program; $$program; done
