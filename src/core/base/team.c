#include "core/base/team.h"

#include <omp.h>
#include <stdio.h>
#include <string.h>

static const tl_team alone = {.size = 1};
static const tl_team *team = &alone;
static bool in_split;

void tl_team_set(const tl_team *chosen) {
  team = chosen ? chosen : &alone;
}

const tl_team *tl_team_get(void) {
  return team;
}

uint64_t tl_team_digest(uint64_t key, const void *bytes, uint64_t count) {
  const char *at = bytes;
  for (uint64_t word; count > 0;) {
    size_t size = sizeof word;
    if (count >= sizeof word) {
      memcpy(&word, at, sizeof word);
    } else {
      word = 0;
      memcpy(&word, at, size = count);
    }
    key = (key ^ key >> 32 ^ word) * 0x9e3779b97f4a7c15U + 1;
    at += size;
    count -= size;
  }
  return key;
}

tl_status tl_team_meet(const char *task, uint64_t key) {
  if (team->size == 1)
    return TL_OK;
  int64_t mine = (int64_t)tl_team_digest(key, task, strlen(task)), extremes[] = {mine, ~mine};
  team->combine(TL_TEAM_MAX, extremes, 2);
  if (extremes[0] == ~extremes[1])
    return TL_OK;
  return TL_FAIL(TL_INVALID,
                 "the ranks disagree (%s); all need the same program, command line and files",
                 task);
}

bool tl_team_should_split(uint64_t count, double operations) {
  return team->size > 1 && omp_get_level() == 0 && !in_split && count > 1 &&
         operations >= team->least_operations;
}

tl_status tl_team_split(tl_share *share, uint64_t key) {
  TL_TRY(tl_team_meet(share->task, tl_team_digest(key, &share->count, sizeof share->count)));
  share->first = team->rank;
  share->step = team->size;
  in_split = team->size > 1;
  return TL_OK;
}

tl_status tl_team_agree(const tl_share *share, tl_status status) {
  if (share->step == 1)
    return status;
  /* A rank that was only halted must not hide the one that failed. */
  int64_t claim = status == TL_OK ? 0 : team->size - team->rank;
  claim += status == TL_OK || status == TL_INTERRUPTED ? 0 : team->size;
  int64_t winner = tl_team_max(share, claim);
  if (winner == 0)
    return TL_OK;
  struct {
    tl_status status;
    tl_cause cause;
    char message[512];
  } failure = {0};
  if (claim == winner) {
    failure.status = status;
    failure.cause = tl_error_cause();
    snprintf(failure.message, sizeof failure.message, "%s", tl_error_message());
  }
  tl_team_merge(share, &failure, sizeof failure);
  return TL_FAIL_BECAUSE(failure.cause, failure.status, "%s", failure.message);
}

tl_status tl_team_join(const tl_share *share, tl_status status) {
  if (share->step == 1)
    return status;
  in_split = false;
  if (status != TL_OK && status != TL_INTERRUPTED)
    team->halt();
  team->note(share->task, share->taken, share->count);
  return tl_team_agree(share, status);
}

void tl_team_merge(const tl_share *share, void *bytes, uint64_t count) {
  if (share->step > 1)
    team->combine(TL_TEAM_OR, bytes, count);
}

int64_t tl_team_max(const tl_share *share, int64_t value) {
  if (share->step > 1)
    team->combine(TL_TEAM_MAX, &value, 1);
  return value;
}

void tl_team_add(const tl_share *share, double *values, uint64_t count) {
  if (share->step > 1)
    team->combine(TL_TEAM_SUM, values, count);
}
