// Attaching to oneself, with no socket and no second process. The Java side is VmAttach.
#include "base/files.h"
#include "jdk/io/surroundings.h"
#include "runtime/classes/initialise.h"
#include "runtime/hotspot_switches.h"
#include "runtime/native.h"

#define ATTACH "java/lang/VmAttach"
#define MACHINE "sun/tools/attach/VirtualMachineImpl"
#define PROVIDER "sun/tools/attach/HotSpotAttachProvider"

// It is null once the program has detached.
#define SOCKET_PATH OFFSET(MACHINE, "socket_path")

// The superclass refuses what is no number, and this process too unless jdk.attach.allowAttachSelf is set.
static NativeStatus connect_to(Call *call) {
    Symbol id = string_to_symbol(argument_reference(call, 2));
    char *end = NULL;
    long process = strtol(id, &end, 10);
    if (end != id && !*end && process != own_process())
        return completed(vm_unsupported("attaching to another process"));
    if (hotspot_switch("DisableAttachMechanism", false) || !hotspot_switch("EnableDynamicAgentLoading", true))
        return completed(
            vm_unsupported("attaching under -XX:+DisableAttachMechanism or -XX:-EnableDynamicAgentLoading"));
    set_reference(argument_reference(call, 0), SOCKET_PATH, argument_reference(call, 2));
    return call_instead(call,
                        class_declared_method(call->method->owner->super, SYMBOL("<init>"), call->method->descriptor));
}

static NativeStatus execute(Call *call) {
    if (!access_begin(call->thread, argument_reference(call, 0), SOCKET_PATH, CELL_SIZE, ACCESS_SYNCHRONISING))
        return NATIVE_PENDING;
    if (!get_reference(argument_reference(call, 0), SOCKET_PATH))
        return completed(throw_new(call->thread, "java/io/IOException", "Detached from target VM"));
    return call_helper_instead(call, METHOD(ATTACH, "execute"));
}

// HotSpot lets no program attach to itself by default, so Byte Buddy has another process do it. Its package may have
// been renamed.
static NativeStatus start_process(Call *call) {
    const Method *caller = thread_top(call->thread)->method;
    bool is_attacher =
        caller->name == SYMBOL("installExternal") && text_ends_with(caller->owner->name, "/ByteBuddyAgent");
    return is_attacher ? call_helper_instead(call, METHOD(ATTACH, "runAttacher")) : NATIVE_DECLINED;
}

static NativeStatus refuse(Call *call) {
    return completed(vm_unsupported("the attach request '%s'", string_to_symbol(argument_reference(call, 0))));
}

static NativeStatus list_machines(Call *call) {
    (void)call;
    return completed(vm_unsupported("listing the host's virtual machines"));
}

const NativeEntry attach_natives[] = {
    {MACHINE, "<init>", connect_to},
    {MACHINE, "execute", execute},
    {PROVIDER, "testAttachable", native_nothing},
    {PROVIDER, "listVirtualMachines", list_machines},
    {"java/lang/ProcessBuilder", "start()", start_process},
    {ATTACH, "refuse", refuse},
    {0},
};
