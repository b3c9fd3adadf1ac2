// The interpreter for the search.
#define INTERPRET interpret_checking
#define CHECKING 1
#include "interp/body.inc"
