// The interpreter for `run`, for booting, and for the start of an analysis.
#define INTERPRET interpret_plain
#define CHECKING 0
#include "interp/body.inc"
