# `make interop` hands exports to the real tools. BOOKSIM=path adds BookSim, which Debian lacks.
INTEROP_NEEDS := python3-networkx=networkx.py metis=graphchk graphviz=dot g++=g++ \
  libsimgrid-dev=simgrid/version.h ibsim-utils=ibsim-run \
  infiniband-diags=/usr/sbin/ibnetdiscover
# Installing the opensm package would start a subnet manager on any InfiniBand port, and again at
# every boot. So it is only unpacked, with its libraries.
OPENSM_PACKAGES = opensm $(shell apt-cache depends opensm | \
  awk '$$1 == "Depends:" && $$2 ~ /^lib(opensm|osm|wrap)/ { print $$2 }')
OPENSM_ROOT := build/interop/opensm
OPENSM := $(OPENSM_ROOT)/usr/sbin/opensm

.PHONY: interop interop-deps interop-packages
interop-deps: deps
	@$(call install,$(INTEROP_NEEDS))
	@[ -x $(OPENSM) ] || { mkdir -p $(OPENSM_ROOT) && cd $(OPENSM_ROOT) && \
	  apt-get download $(OPENSM_PACKAGES) && \
	  for package in *.deb; do dpkg-deb --extract "$$package" . || exit; done; }

interop-packages: $(filter interop-deps,$(MAKECMDGOALS))
	@missing=$$($(MISSING) $(INTEROP_NEEDS); [ -x $(OPENSM) ] || echo opensm); [ -z "$$missing" ] || \
	  { echo "Missing Debian packages:" $$missing". Run: make interop-deps" >&2; exit 1; }

build/interop/simgrid-routes: tests/interop/simgrid_routes.cpp | interop-packages
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -Wall -Wextra $< -lsimgrid -o $@

interop: build/topolua build/test-lua build/interop/simgrid-routes | interop-packages
	build/test-lua $(sort $(wildcard tests/interop/*_test.lua)) -v
