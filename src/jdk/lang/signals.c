// sun.misc.Signal. The program gets the signals that it raises itself, and none of the host's.
#include "base/hash.h"
#include "runtime/native.h"

#include <signal.h>

#define SIGNAL "jdk/internal/misc/Signal"
#define NAMED(name) \
    { #name, SIG##name }

enum { REFUSED = -1 };

static NativeStatus find_signal(Call *call) {
    static const struct {
        const char *name;
        int32_t number;
    } signals[] = {
        NAMED(ABRT), NAMED(ALRM),   NAMED(BUS),   NAMED(CHLD), NAMED(CLD),    NAMED(CONT), NAMED(FPE),
        NAMED(HUP),  NAMED(ILL),    NAMED(INT),   NAMED(IO),   NAMED(KILL),   NAMED(PIPE), NAMED(POLL),
        NAMED(PROF), NAMED(PWR),    NAMED(QUIT),  NAMED(SEGV), NAMED(STKFLT), NAMED(STOP), NAMED(SYS),
        NAMED(TERM), NAMED(TRAP),   NAMED(TSTP),  NAMED(TTIN), NAMED(TTOU),   NAMED(URG),  NAMED(USR1),
        NAMED(USR2), NAMED(VTALRM), NAMED(WINCH), NAMED(XCPU), NAMED(XFSZ),
    };
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        if (!strcmp(signals[i].name, string_to_symbol(argument_reference(call, 0))))
            return return_int(call, signals[i].number);
    }
    return return_int(call, REFUSED);
}

// Gives the code of the handler before. The caller holds a lock.
static NativeStatus handle(Call *call) {
    if (!phase_is_boot() && vm.revision < REVISION_PLATFORM) return return_long(call, 0);
    int32_t number = argument_int(call, 0);
    bool is_hotspots = number == SIGFPE || number == SIGILL || number == SIGSEGV || number == SIGQUIT;
    if (is_hotspots || number == SIGKILL || number == SIGSTOP) return return_long(call, REFUSED);
    Ref handler = named_cell(CLASS("[J"), hash_pair(symbol_hash(SYMBOL("signal handlers")), (uint64_t)number));
    if (!access_begin(call->thread, handler, ARRAY_DATA, sizeof(int64_t), ACCESS_WRITE)) return NATIVE_PENDING;
    int64_t before = (int64_t)get_long(handler, ARRAY_DATA);
    set_primitive(handler, ARRAY_DATA, sizeof(int64_t), call->arguments[1]);
    return return_long(call, before);
}

const NativeEntry signals_natives[] = {
    {SIGNAL, "findSignal0", find_signal},
    {SIGNAL, "handle0", handle},
    {SIGNAL, "raise0", .redirect = SIGNAL ".dispatch"}, // the JDK raises none that lacks a handler in Java
    {0},
};
