# Each tests/cli/NAME.t is a cram transcript, run with the program on PATH.
.PHONY: test test-cli
test: test-cli

test-cli: build/topolua build/test-lua | test-packages
	PATH="$(CURDIR)/build:$$PATH" cram3 tests/cli/*.t
