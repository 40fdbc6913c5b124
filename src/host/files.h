/* What Lua's `io` and lfs lack for writing files safely. */
#ifndef TL_HOST_FILES_H
#define TL_HOST_FILES_H

/* Removes the temporary files that are still being written. Safe in a signal handler. */
void tl_files_remove_temporaries(void);

#endif
