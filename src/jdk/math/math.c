// The parts of Math and StrictMath that are not Java code, or that HotSpot replaces.
#include "base/map.h"
#include "runtime/native.h"

#include <dlfcn.h>
#include <math.h>

#define MATH "java/lang/Math"
#define STRICT "java/lang/StrictMath"

static double argument_double(const Call *call, unsigned slot) {
    double value = 0;
    memcpy(&value, &call->arguments[slot], sizeof value);
    return value;
}

static NativeStatus return_double(Call *call, double value) {
    memcpy(&call->result, &value, sizeof value);
    return NATIVE_DONE;
}

static void *open_library(const char *name) {
    char *path = format_text("%s/lib/%s", vm.jdk.home, name);
    void *library = dlopen(path, RTLD_LAZY);
    free(path);
    return library;
}

// Release 17 keeps fdlibm in its C library, whose results StrictMath must equal bit for bit. These functions have no
// state and ignore their JNI arguments, so they are the only code of that library that is safe to call.
static void *fdlibm_function(Symbol name) {
    static void *library;
    if (!library && open_library("server/libjvm.so")) library = open_library("libjava.so");
    void *function = library ? dlsym(library, symbol_format("Java_java_lang_StrictMath_%s", name)) : NULL;
    if (!function) vm_unsupported("StrictMath.%s, since the JDK's libjava.so lacks it: %s", name, dlerror());
    return function;
}

static NativeStatus fdlibm(Call *call) {
    static Map functions;
    if (!(call->method->access & ACC_NATIVE)) return NATIVE_DECLINED;
    uint64_t *slot = map_slot(&functions, handle_of(call->method));
    if (!*slot) *slot = (uintptr_t)fdlibm_function(call->method->name);
    if (!*slot) return NATIVE_PENDING;
    double (*unary)(void *, void *, double) = NULL, (*binary)(void *, void *, double, double) = NULL;
    memcpy(&unary, slot, sizeof unary);
    memcpy(&binary, slot, sizeof binary);
    double first = argument_double(call, 0);
    return return_double(call, call->method->argument_slots == 2 ? unary(NULL, NULL, first)
                                                                 : binary(NULL, NULL, first, argument_double(call, 2)));
}

// Math may err by an ulp, and HotSpot has its own code for these. The C library agrees with that more often than
// fdlibm does.
#define FROM_C_LIBRARY(name) \
    static NativeStatus c_##name(Call *call) { return return_double(call, name(argument_double(call, 0))); }

FROM_C_LIBRARY(sqrt)
FROM_C_LIBRARY(exp)
FROM_C_LIBRARY(log)

// glibc reduces a huge double with too few bits of pi, which shows near the multiples of pi/2. Not so a long double.
static bool is_huge(double angle) { return fabs(angle) >= 1e8 && vm.revision >= REVISION_PLATFORM; }

#define OF_ANGLE(name)                                                                     \
    static NativeStatus c_##name(Call *call) {                                             \
        double angle = argument_double(call, 0);                                           \
        return return_double(call, is_huge(angle) ? (double)name##l(angle) : name(angle)); \
    }

OF_ANGLE(sin)
OF_ANGLE(cos)
OF_ANGLE(tan)

static NativeStatus c_log10(Call *call) { return return_double(call, (double)log10l(argument_double(call, 0))); }

static NativeStatus c_pow(Call *call) {
    double base = argument_double(call, 0), exponent = argument_double(call, 2);
    if (exponent == 2) return return_double(call, base * base);
    return return_double(call, fabs(base) == 1 && !isfinite(exponent) ? (double)NAN : pow(base, exponent));
}

const NativeEntry math_natives[] = {
    {STRICT, "sqrt", c_sqrt},
    {STRICT, "sin", fdlibm},
    {STRICT, "cos", fdlibm},
    {STRICT, "tan", fdlibm},
    {STRICT, "asin", fdlibm},
    {STRICT, "acos", fdlibm},
    {STRICT, "atan", fdlibm},
    {STRICT, "atan2", fdlibm},
    {STRICT, "log", fdlibm},
    {STRICT, "log10", fdlibm},
    {STRICT, "log1p", fdlibm},
    {STRICT, "expm1", fdlibm},
    {STRICT, "sinh", fdlibm},
    {STRICT, "cosh", fdlibm},
    {STRICT, "tanh", fdlibm},
    {STRICT, "IEEEremainder", fdlibm},
    {MATH, "sqrt", c_sqrt},
    {MATH, "sin", c_sin},
    {MATH, "cos", c_cos},
    {MATH, "tan", c_tan},
    {MATH, "exp", c_exp},
    {MATH, "log", c_log},
    {MATH, "log10", c_log10},
    {MATH, "pow", c_pow},
    {0},
};
