# make install [PREFIX=/usr/local] [DESTDIR=], make uninstall and make dist.
PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
LUA_MODULE_DIR ?= $(LIBDIR)/lua/5.4

# Below share, in build and in PREFIX. The program writes them, and the folder of definitions.
SUPPORT_FILES := man/man1/topolua.1 bash-completion/completions/topolua \
  zsh/site-functions/_topolua fish/vendor_completions.d/topolua.fish
MANUAL := $(shell find doc -type f)

# The MPI program is installed, up to date, if it was ever built or is asked for now.
PROGRAMS := build/topolua \
  $(if $(filter mpi,$(MAKECMDGOALS))$(wildcard build/topolua-mpi),build/topolua-mpi)

INSTALLED := $(DESTDIR)$(PREFIX)
INSTALLED_LIB := $(DESTDIR)$(LIBDIR)

all: build/share/man/man1/topolua.1

build/share/man/man1/topolua.1: build/topolua
	rm -rf build/share
	build/topolua support-files build/share

# $(call install_files,FROM,TO,FILES)
install_files = set -e; for file in $(3); do install -D -m 644 "$(1)/$$file" "$(2)/$$file"; done

.PHONY: install install-lua-module uninstall dist
install: all install-lua-module $(PROGRAMS)
	install -D -t "$(INSTALLED)/bin" $(PROGRAMS)
	install -D -m 644 build/lib/$(SONAME) "$(INSTALLED_LIB)/$(SONAME)"
	ln -sf $(SONAME) "$(INSTALLED_LIB)/libtopolua.so"
	install -D -m 644 include/topolua/topolua.h "$(INSTALLED)/include/topolua/topolua.h"
	printf '%s\n' "prefix=$(PREFIX)" "libdir=$(LIBDIR)" '' 'Name: topolua' \
	  'Description: Evaluates network topologies' 'Version: $(VERSION)' \
	  'Cflags: -I"$${prefix}/include"' 'Libs: -L"$${libdir}" -ltopolua' \
	  | install -D -m 644 /dev/stdin "$(INSTALLED_LIB)/pkgconfig/topolua.pc"
	rm -rf "$(INSTALLED)/share/topolua/definitions"
	@$(call install_files,build/share,$(INSTALLED)/share,$$(find build/share -type f -printf '%P '))
	@$(call install_files,doc,$(INSTALLED)/share/doc/topolua,$(MANUAL:doc/%=%))

install-lua-module: build/lua/topolua.so
	install -D -m 644 $< "$(DESTDIR)$(LUA_MODULE_DIR)/topolua.so"

uninstall:
	rm -f "$(INSTALLED)/bin/topolua" "$(INSTALLED)/bin/topolua-mpi" \
	  "$(INSTALLED)/include/topolua/topolua.h" \
	  "$(INSTALLED_LIB)/$(SONAME)" "$(INSTALLED_LIB)/libtopolua.so" \
	  "$(INSTALLED_LIB)/pkgconfig/topolua.pc" "$(DESTDIR)$(LUA_MODULE_DIR)/topolua.so" \
	  $(foreach file,$(SUPPORT_FILES),"$(INSTALLED)/share/$(file)")
	rm -rf "$(INSTALLED)/share/topolua/definitions" "$(INSTALLED)/share/doc/topolua"
	@for folder in include/topolua share/topolua; do [ ! -d "$(INSTALLED)/$$folder" ] || \
	  rmdir --ignore-fail-on-non-empty "$(INSTALLED)/$$folder"; done

DISTRIBUTED := $(wildcard Makefile README.md *.rockspec include src lua specs tests doc \
  .ci .clang-format .clang-tidy .gitignore .luacheckrc .luarc.json)

dist:
	@mkdir -p build
	tar --create --gzip --file build/topolua-$(VERSION).tar.gz --sort=name --exclude-backups \
	  --owner=0 --group=0 --numeric-owner --transform 's,^,topolua-$(VERSION)/,S' $(DISTRIBUTED)
