# Ranks on this machine alone, however few its cores. They talk through shared memory, and mpirun
# reaches them over loopback.
export OMPI_MCA_plm=isolated OMPI_MCA_ras=^slurm,gridengine,tm OMPI_MCA_pml=ob1 OMPI_MCA_osc=sm
export OMPI_MCA_btl=self,vader OMPI_MCA_btl_vader_single_copy_mechanism=none
export OMPI_MCA_oob_tcp_disable_ipv6_family=1
export OMPI_MCA_oob_tcp_if_include=lo PMIX_MCA_ptl_tcp_if_include=lo HWLOC_COMPONENTS=-gl
export OMPI_MCA_mpi_yield_when_idle=1 OMP_WAIT_POLICY=passive
export OMPI_MCA_odls_base_sigkill_timeout=0
if [ "$(id -u)" = 0 ]; then
  export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
fi

# A hang ends in status 124. mpirun's event library sometimes warns as it ends a job. It forwards no
# input, since Open MPI 4.1 can crash doing so (open-mpi/ompi#7483).
launch() {
  timeout 100 mpirun --quiet --oversubscribe --bind-to none --stdin none "$@" < /dev/null 2> launch.err
  launched=$?
  grep -v '^\[warn\] ' launch.err >&2
  return $launched
}

# ranks N ARGUMENT... Rank 0 alone has $INPUT as its standard input.
ranks() {
  others=$(($1 - 1))
  shift
  launch -n 1 sh -c 'exec topolua-mpi "$@" < "$0"' "${INPUT:-/dev/null}" "$@" \
    : -n "$others" topolua-mpi "$@"
}

# Sums up the lines of TOPOLUA_DEBUG: who worked on each task, and whether each part was done once.
shares() {
  awk -F ': ' '$3 ~ /^rank [0-9]+ took / {
      split($3, word, " ")
      taken[$2] += word[4]
      if (word[2] == 0) parts[$2] += word[6]
      if (word[4] > 0 && !seen[$2, word[2]]++) busy[$2]++
    }
    END {
      for (task in taken)
        print task " on " busy[task] " ranks" (taken[task] == parts[task] ? "" : ", BUT NOT ONCE EACH")
    }' | sort
}

# Compares the output, messages and status of 2 and 3 ranks with those of one process, and says what
# was split.
same() {
  topolua "$@" < "${INPUT:-/dev/null}" > one.out 2> one.err
  echo "status $?" | tee -a one.out
  for size in 2 3; do
    TOPOLUA_DEBUG=1 ranks "$size" "$@" > many.out 2> many.err
    echo "status $?" >> many.out
    cmp one.out many.out
    grep -v ': rank [0-9]* took ' many.err | diff one.err -
    shares < many.err
  done
}
