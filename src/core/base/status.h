/* How the core reports failure: a status code, and a message kept for the calling thread. */
#ifndef TL_BASE_STATUS_H
#define TL_BASE_STATUS_H

typedef enum tl_status {
  TL_OK = 0,
  TL_INVALID,    /* the input is wrong */
  TL_LIMIT,      /* the input passes a stated limit, memory included */
  TL_INTERRUPTED /* tl_work_interrupt was called */
} tl_status;

void tl_error_set(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The last message set on this thread. */
const char *tl_error_message(void);

/* Sets the message and yields `status`. In a parallel region, keep a flag and fail after it. */
#define TL_FAIL(status, ...) (tl_error_set(__VA_ARGS__), (status))

#define TL_TRY(call)                                                                               \
  do {                                                                                             \
    tl_status tried = (call);                                                                      \
    if (tried != TL_OK)                                                                            \
      return tried;                                                                                \
  } while (0)

#endif
