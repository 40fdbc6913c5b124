/* Messages between a process and its workers: a 64-bit length, then that many bytes. */
#ifndef TL_HOST_CHANNEL_H
#define TL_HOST_CHANNEL_H

#include <stdbool.h>
#include <stdint.h>

/* The descriptor on which a worker finds its parent, and the argument that makes it a worker. */
enum { TL_WORKER_CHANNEL = 3 };
#define TL_WORKER_ARGUMENT "--internal-worker"

/* False when the other end is gone. Safe in a signal handler. */
bool tl_channel_send(int channel, const char *message, uint64_t length);

#endif
