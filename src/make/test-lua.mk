# Each tests/lua/NAME_test.lua runs in the program's runtime, as shipped and under the sanitizers.
LUA_TESTS := $(sort $(wildcard tests/lua/*_test.lua))

build/release/tests/lua/%.o build/sanitized/tests/lua/%.o: C_OPTIONS += $(LUA_CFLAGS) \
  -DTL_TEST_FOLDER='"$(CURDIR)/tests/lua"'

build/test-lua: $(addprefix build/release/,tests/lua/driver.o $(PROGRAM_OBJECTS)) | test-packages
	$(CC) $(LDFLAGS) $^ $(LUA_LIBS) $(CORE_LIBS) -o $@

build/sanitized/test-lua: $(addprefix build/sanitized/,tests/lua/driver.o $(PROGRAM_OBJECTS)) \
    | test-packages
	$(CC) $(SANITIZERS) $^ $(LUA_LIBS) $(CORE_LIBS) -o $@

.PHONY: test test-lua
test: test-lua

test-lua: build/test-lua build/sanitized/test-lua | build/topolua
	@set -e; for driver in $^; do echo $$driver; $$driver $(LUA_TESTS); done
