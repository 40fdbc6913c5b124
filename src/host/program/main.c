#include "host/program/program.h"

int main(int argc, char **argv) {
  return tl_program_run(argc, argv, "topolua.cli", NULL);
}
