Once it is built, the MPI program is installed and uninstalled with the rest.

  $ unset MAKEFLAGS MFLAGS MAKELEVEL
  $ staged() { make -s -C "$TESTDIR/../.." "$1" PREFIX=/usr DESTDIR="$PWD/stage" > /dev/null; ls stage/usr/bin; }
  $ staged install
  topolua
  topolua-mpi
  $ staged uninstall
