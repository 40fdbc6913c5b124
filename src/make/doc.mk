# The manual's examples are tests, and its catalogue is written from the specs.
PAGES ?= README.md $(wildcard doc/*.md)

.PHONY: test test-doc catalogue
test: test-doc

build/catalogue.md: build/topolua
	build/topolua doc specs --title Catalogue -o $@

catalogue: build/catalogue.md
	cp $< doc/catalogue.md

test-doc: build/catalogue.md build/lua/topolua.so | test-packages
	@diff doc/catalogue.md $< || { echo "doc/catalogue.md is stale; run: make catalogue"; exit 1; }
	PATH="$(CURDIR)/build:$$PATH" LUA_CPATH_5_4="$(CURDIR)/build/lua/?.so;;" \
	  lua5.4 tests/doc/check.lua $(PAGES)
