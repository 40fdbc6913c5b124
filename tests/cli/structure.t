Bisection says which argument gave each bound.

  $ topolua eval B10-C3 --metrics bisection
  $ topolua eval F9 --metrics bisection,connectivity

Failures join the report, and names may hold commas.

  $ topolua eval R4R4 --metrics connectivity --fail-links '(0,0)-(0,1), (0,0)-(1,0)' --fail-switches '(2,2)'
  $ topolua eval R4R4 --metrics size --fail-links 10% --seed 2 --json | sed -n '/"failures"/,/^  }/p'

Naming a trunked link fails one of its cables.

  $ topolua eval R4R4 --trunk 2 --metrics connectivity --fail-links '(0,0)-(0,1)' | grep edge

Seeded results do not depend on the threads.

  $ run() { topolua eval jellyfish n=60 r=5 --metrics resilience,diversity,bisection --trials 20 --json "$@"; }
  $ run --threads 1 > one; run --threads 3 | cmp - one
  $ run --seed 2 | cmp -s - one
  $ topolua eval R4R4 --metrics resilience,diversity --failing switches --trials 50 --growth 1.5x

Mistakes.

  $ topolua eval R4R4 --fail-links 33
  $ topolua eval R4R4 --fail-links 101%
  $ topolua eval R4R4 --fail-links '(0,0)-(2,2)'
  $ topolua eval R4R4 --fail-links '(0,0)-(0,1),(0,1)-(0,0)'
  $ topolua eval R4R4 --fail-links 2 --fail-links 3
  $ topolua eval R4R4 --fail-switches '(0,0),(9,9)'
  $ topolua eval R4R4 --fail-switches 100%
  $ topolua eval R4R4 --fail-switches 1 --seed x
  $ topolua eval R4R4 --metrics resilience --trials 0
  $ topolua eval R4R4 --metrics resilience --growth 0.5x
