/* Prints one yardstick in milliseconds, for the benchmarks that are not in C. */
#include "timing.h"

#include <stdio.h>

int main(void) { return printf("%f\n", yardstick_ms(3)) < 0; }
