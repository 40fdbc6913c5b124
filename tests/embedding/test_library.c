/* libtopolua as a program sees it: through the public header and the shared object. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <omp.h>
#include <pthread.h>
#include <string.h>
#include <topolua/topolua.h>

#define EVALUATE(...) tl_design_evaluate((const char *const[]){__VA_ARGS__, NULL})

static double number_at(const tl_result *result, const char *key) {
  double number = -1;
  assert_true(tl_result_get_number(result, key, &number));
  return number;
}

static void expect_refusal(tl_result *result, int status, const char *words) {
  double number = 0;
  if (!strstr(tl_result_get_message(result), words))
    fail_msg("'%s' lacks '%s'", tl_result_get_message(result), words);
  assert_int_equal(tl_result_get_status(result), status);
  assert_null(tl_result_get_json(result));
  assert_false(tl_result_get_number(result, "schema", &number));
  tl_result_free(result);
}

static void numbers_are_found_by_path(void **state) {
  (void)state;
  tl_result *result = EVALUATE("torus", "dims=3x5");
  assert_int_equal(tl_result_get_status(result), 0);
  assert_string_equal(tl_result_get_message(result), "");
  assert_non_null(strstr(tl_result_get_json(result), "\"switches\": 15,"));
  assert_true(number_at(result, "size.links") == 30);
  assert_true(number_at(result, "distance.mean") == 2);
  assert_true(number_at(result, "params.dims.0") == 3);
  assert_true(number_at(result, "params.dims.1") == 5);
  const char *const others[] = {"", "name", "size", "size.link", "reconstruction", "params.dims.2"};
  for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
    double untouched = 7;
    assert_false(tl_result_get_number(result, others[i], &untouched));
    assert_true(untouched == 7);
  }
  tl_result_free(result);
  tl_result_free(NULL);
}

static void a_failed_claim_keeps_its_measurements(void **state) {
  (void)state;
  tl_result *result = EVALUATE("-e", "t.topology { name = 'wrong', claims = { switches = '4' },"
                                     "build = function() return t.design 'R5' end }");
  assert_int_equal(tl_result_get_status(result), 1);
  assert_non_null(strstr(tl_result_get_message(result), "claim switches failed"));
  assert_true(number_at(result, "size.switches") == 5);
  tl_result_free(result);
}

static void bad_input_is_a_status(void **state) {
  (void)state;
  expect_refusal(EVALUATE("slimfly", "q=6"), 2, "prime power");
  expect_refusal(EVALUATE("R5", "--jsno"), 2, "--json");
  expect_refusal(EVALUATE("--help"), 2, "prints no help");
  expect_refusal(EVALUATE("-e", "os.exit(1)"), 2, "'os' is not available");
  expect_refusal(tl_design_evaluate(NULL), 2, "name a design");
}

static void runaway_specs_are_stopped(void **state) {
  (void)state;
  const char *const loops[] = {
      "while true do end return",
      "while true do pcall(function() while true do end end) end return",
      "xpcall(error, function() while true do end end) return",
      "while true do t.measure 'R40R40' end return",
      ("local x <close> = setmetatable({}, { __close = function() while true do end end })"
       "while true do end return"),
      "error(setmetatable({}, { __tostring = function() while true do end end })) return"};
  for (size_t i = 0; i < sizeof loops / sizeof *loops; i++)
    expect_refusal(EVALUATE("-e", loops[i], "--time-limit=0.05"), 3, "time limit");
  const char *const hoards[] = {
      "local all = {} while true do all[#all + 1] = {} end return",
      "local all = {} while true do pcall(function() all[#all + 1] = {} end) end return",
      "pcall(string.rep, 'x', 1 << 30) return t.design 'R5'"};
  for (size_t i = 0; i < sizeof hoards / sizeof *hoards; i++)
    expect_refusal(EVALUATE("-e", hoards[i], "--memory-limit=16M"), 3, "memory");
}

static void limits_end_with_their_call(void **state) {
  (void)state;
  omp_set_num_threads(2);
  expect_refusal(EVALUATE("hypercube", "n=18", "--memory-limit=8M", "--threads=1"), 3, "memory");
  assert_int_equal(omp_get_max_threads(), 2);
  tl_result *result = EVALUATE("hypercube", "n=18", "--metrics=size");
  assert_true(number_at(result, "size.switches") == 1 << 18);
  tl_result_free(result);
}

static void *evaluate_on_thread(void *design) {
  return EVALUATE(design);
}

static void threads_get_their_own_results(void **state) {
  (void)state;
  char *designs[] = {"R3", "R4", "R5", "R6"};
  pthread_t threads[4];
  for (int i = 0; i < 4; i++)
    assert_int_equal(pthread_create(&threads[i], NULL, evaluate_on_thread, designs[i]), 0);
  for (int i = 0; i < 4; i++) {
    void *result = NULL;
    pthread_join(threads[i], &result);
    assert_true(number_at(result, "size.switches") == 3 + i);
    tl_result_free(result);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(numbers_are_found_by_path),
                                     cmocka_unit_test(a_failed_claim_keeps_its_measurements),
                                     cmocka_unit_test(bad_input_is_a_status),
                                     cmocka_unit_test(runaway_specs_are_stopped),
                                     cmocka_unit_test(limits_end_with_their_call),
                                     cmocka_unit_test(threads_get_their_own_results)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
