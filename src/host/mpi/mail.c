#include "host/mpi/mail.h"

#include "host/files.h"
#include "host/program/stop.h"

#include <mpi.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { HALT, FAILURE, DISMISSAL };

/* Ranks that all fail alike can still leave in good order, without MPI_Abort's banner. */
#define PATIENCE_SECONDS 2.0
enum { NAP_MICROSECONDS = 2000 };

typedef struct letter {
  int64_t steps; /* that the sender had finished */
  tl_ending ending;
} letter;

static int64_t halted_after = -1;

/* What rank 0 has heard: how many have failed, and which of them came least far. */
static int failures, failed_rank;
static letter earliest = {.steps = INT64_MAX};

static void post(int rank, int kind, const letter *sent) {
  size_t size = offsetof(letter, ending.words) + strlen(sent->ending.words) + 1;
  MPI_Send(sent, (int)size, MPI_BYTE, rank, kind, MPI_COMM_WORLD);
}

static _Noreturn void abort_job(int status) {
  tl_files_remove_temporaries();
  fflush(stdout);
  MPI_Abort(MPI_COMM_WORLD, status);
  _exit(status);
}

static _Noreturn void leave(int status) {
  MPI_Finalize();
  _exit(status);
}

/* Rank 0 passes on only the first request, so that a failure on all ranks is not sent all to all.
 */
static void spread_halt(tl_standing me, int64_t steps) {
  if (steps <= halted_after)
    return;
  halted_after = steps;
  for (int rank = 1; me.rank == 0 && rank < me.size; rank++)
    post(rank, HALT, &(letter){.steps = steps});
}

static void open_letters(tl_standing me) {
  for (;;) {
    int arrived = 0;
    MPI_Status from;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &from);
    if (!arrived)
      return;
    letter got;
    MPI_Recv(&got, sizeof got, MPI_BYTE, from.MPI_SOURCE, from.MPI_TAG, MPI_COMM_WORLD, &from);
    if (from.MPI_TAG == DISMISSAL)
      leave(0);
    if (from.MPI_TAG == HALT)
      spread_halt(me, got.steps);
    failures += from.MPI_TAG == FAILURE;
    if (from.MPI_TAG == FAILURE && got.steps < earliest.steps) {
      earliest = got;
      failed_rank = from.MPI_SOURCE;
    }
  }
}

/* Until rank 0 waits for a rank that has failed, it may yet fail in the same way, and so print just
 * what a single process would. */
bool tl_mail_read(tl_standing me) {
  open_letters(me);
  if (earliest.steps < me.steps + me.waiting) {
    const char *words = earliest.ending.words, *colon = strchr(words, ':');
    fflush(stdout);
    dprintf(STDERR_FILENO, "topolua: rank %d%s", failed_rank, colon ? colon : " failed\n");
    abort_job(earliest.ending.status);
  }
  return halted_after == me.steps;
}

void tl_mail_halt(tl_standing me) {
  if (me.rank == 0)
    spread_halt(me, me.steps);
  else
    post(0, HALT, &(letter){.steps = me.steps});
}

static _Noreturn void fail_as_leader(tl_standing me, const tl_ending *ending) {
  dprintf(STDERR_FILENO, "%s", ending->words);
  double deadline = MPI_Wtime() + PATIENCE_SECONDS;
  for (open_letters(me); failures < me.size - 1 && MPI_Wtime() < deadline; open_letters(me))
    usleep(NAP_MICROSECONDS);
  if (failures < me.size - 1 || earliest.steps < 0 || me.waiting)
    abort_job(ending->status);
  for (int rank = 1; rank < me.size; rank++)
    post(rank, DISMISSAL, &(letter){0});
  leave(ending->status);
}

void tl_mail_fail(tl_standing me, const tl_ending *ending) {
  if (me.rank == 0)
    fail_as_leader(me, ending);
  bool sudden = ending->status == TL_EXIT_INTERRUPTED; /* rank 0 need not come as far */
  post(0, FAILURE, &(letter){sudden ? -1 : me.steps, *ending});
  for (;;) {
    open_letters(me);
    usleep(NAP_MICROSECONDS);
  }
}
