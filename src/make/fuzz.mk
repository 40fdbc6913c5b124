# A bounded, seeded run of the file readers under the sanitizers. For a longer or different one:
# make fuzz FUZZ_ROUNDS=100000 FUZZ_SEED=2
.PHONY: fuzz
fuzz: build/sanitized/test-lua
	$< $(sort $(wildcard tests/fuzz/*.lua))
