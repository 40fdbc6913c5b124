/* One line of progress on stderr, when that is a terminal. */
#ifndef TL_HOST_PROGRAM_PROGRESS_H
#define TL_HOST_PROGRAM_PROGRESS_H

void tl_progress_install(void);

/* Safe in a signal handler. */
void tl_progress_clear(void);

#endif
