/* How the core reports failure: a status code, and a message kept for the calling thread. */
#ifndef TL_BASE_STATUS_H
#define TL_BASE_STATUS_H

typedef enum tl_status {
  TL_OK = 0,
  TL_INVALID,    /* the input is wrong */
  TL_LIMIT,      /* the input passes a stated limit, memory included */
  TL_INTERRUPTED /* tl_work_interrupt was called */
} tl_status;

/* The failures that a caller may have to tell from others of their status. */
typedef enum tl_cause {
  TL_CAUSE_OTHER = 0,
  TL_CAUSE_MEMORY,       /* tl_memory_limit */
  TL_CAUSE_ROUTING_STEPS /* tl_routing_budget */
} tl_cause;

/* Also resets the cause. */
void tl_error_set(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The last message set on this thread. */
const char *tl_error_message(void);

void tl_error_set_cause(tl_cause cause);

/* That of the last message. One that was copied from another thread has none. */
tl_cause tl_error_cause(void);

/* Sets the message and yields `status`. In a parallel region, keep a flag and fail after it. */
#define TL_FAIL(status, ...) (tl_error_set(__VA_ARGS__), (status))

#define TL_FAIL_BECAUSE(cause, status, ...)                                                        \
  (tl_error_set(__VA_ARGS__), tl_error_set_cause(cause), (status))

#define TL_TRY(call)                                                                               \
  do {                                                                                             \
    tl_status tried = (call);                                                                      \
    if (tried != TL_OK)                                                                            \
      return tried;                                                                                \
  } while (0)

#endif
