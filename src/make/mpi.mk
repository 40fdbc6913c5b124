# `make mpi` builds the program for several machines. Nothing else needs Open MPI.
MPI_CFLAGS = $(patsubst -I%,-isystem %,$(shell $(MPICC) --showme:compile))
MPI_LIBS = $(shell $(MPICC) --showme:link)
MPICC ?= mpicc
MPI_OBJECTS := $(patsubst %.c,build/release/%.o,$(wildcard src/host/mpi/*.c))

$(MPI_OBJECTS) build/tidy/src/host/mpi/%.checked: C_OPTIONS += $(MPI_CFLAGS)
$(MPI_OBJECTS) $(MPI_OBJECTS:build/release/%.o=build/tidy/%.checked): | mpi-packages

.SECONDEXPANSION:
build/topolua-mpi: $(MPI_OBJECTS) $$(addprefix build/release/,$$(PROGRAM_OBJECTS))
	$(CC) $(LDFLAGS) $^ $(LUA_LIBS) $(CORE_LIBS) $(MPI_LIBS) -o $@

.PHONY: mpi mpi-deps mpi-packages test-mpi
mpi: build/topolua-mpi

mpi-deps: deps
	@$(call install,$(MPI_NEEDS) $(MPI_TEST_NEEDS))

mpi-packages: build-packages $(filter mpi-deps,$(MAKECMDGOALS))
	@$(call require,$(MPI_NEEDS))

test-mpi: all build/topolua-mpi | test-packages
	@$(call require,$(MPI_TEST_NEEDS))
	PATH="$(CURDIR)/build:$$PATH" sh tests/mpi/confine.sh cram3 tests/mpi/*.t
