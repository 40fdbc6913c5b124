/* libtopolua evaluates network topologies, as `topolua eval` does. See doc/embedding.md.
 * It never ends the process and writes nothing to stdout. */
#ifndef TOPOLUA_TOPOLUA_H
#define TOPOLUA_TOPOLUA_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tl_result tl_result;

/* Evaluates the arguments of `topolua eval`, such as {"slimfly", "q=19", NULL}. The result is never
 * NULL, and must be freed. Calls from several threads take turns. */
tl_result *tl_design_evaluate(const char *const arguments[]);

/* What the command would exit with: 0 done; 1 a claim failed, though the design was measured;
 * 2 bad arguments, spec or file; 3 a limit was passed; 70 a bug in topolua. */
int tl_result_get_status(const tl_result *result);

/* What went wrong, or "" if the status is 0. It lasts as long as the result. */
const char *tl_result_get_message(const tl_result *result);

/* What `--json` prints, or NULL if the status is above 1. It lasts as long as the result. */
const char *tl_result_get_json(const tl_result *result);

/* Stores the number at `key`, a path into the JSON such as "size.switches" or "params.dims.0".
 * Returns false, and stores nothing, if that is absent, null or not a number. */
bool tl_result_get_number(const tl_result *result, const char *key, double *number);

/* Accepts NULL. */
void tl_result_free(tl_result *result);

#ifdef __cplusplus
}
#endif

#endif
