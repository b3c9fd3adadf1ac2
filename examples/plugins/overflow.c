// Replaced instructions: int addition, subtraction and multiplication throw where they would wrap around.
//
//   cc -shared -fPIC overflow.c -o overflow.so
//   cupper check --plugin overflow.so Midpoint.java
#include <cupper/plugin.h>

static const CupperHost *host;

static const char *start(const CupperHost *given) {
    host = given;
    return NULL;
}

static void instruction(const CupperInstruction *seen) {
    if (seen->operands[0].type != 'I') return;
    int64_t left = seen->operands[0].integer;
    int64_t right = seen->operands[1].integer;
    int64_t exact = 0;
    switch (seen->operation) {
    case CUPPER_ADD: exact = left + right; break;
    case CUPPER_SUBTRACT: exact = left - right; break;
    case CUPPER_MULTIPLY: exact = left * right; break;
    default: return;
    }
    if (exact < INT32_MIN || exact > INT32_MAX)
        host->throw_new("java.lang.ArithmeticException", "integer overflow");
    else
        host->give((CupperValue){'I', .integer = exact});
}

const CupperPlugin cupper_plugin = {CUPPER_PLUGIN_VERSION, .start = start, .instruction = instruction};
