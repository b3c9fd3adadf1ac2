#pragma once

#include <stdint.h>

// The id that the program sees for its process.
int64_t own_process(void);
