#include "core/base/status.h"

#include <stdarg.h>
#include <stdio.h>

static _Thread_local char message[512];
static _Thread_local tl_cause last_cause;

void tl_error_set(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  last_cause = TL_CAUSE_OTHER;
}

void tl_error_set_cause(tl_cause cause) {
  last_cause = cause;
}

tl_cause tl_error_cause(void) {
  return last_cause;
}

const char *tl_error_message(void) {
  return message;
}
