/* Prints three figures of the design that its arguments name: ./evaluate slimfly q=19 */
#include <stdio.h>
#include <topolua/topolua.h>

static void print_figure(const tl_result *result, const char *key) {
  double number;
  if (tl_result_get_number(result, key, &number))
    printf("%s: %.6g\n", key, number);
  else
    printf("%s: none\n", key);
}

int main(int argc, char **argv) {
  if (argc < 2) {
    fputs("usage: evaluate DESIGN [options]\n", stderr);
    return 2;
  }
  tl_result *result = tl_design_evaluate((const char *const *)argv + 1);
  int status = tl_result_get_status(result);
  if (status == 0) {
    print_figure(result, "size.switches");
    print_figure(result, "distance.diameter");
    print_figure(result, "distance.mean");
  } else {
    fprintf(stderr, "evaluate: %s\n", tl_result_get_message(result));
  }
  tl_result_free(result);
  return status;
}
