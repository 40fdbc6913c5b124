# The bundled specs' claims, over their examples and a seeded sample of their parameters.
.PHONY: test test-specs
test: test-specs

test-specs: build/topolua
	build/topolua test specs
