// Protection domains, and the contexts that AccessController makes of a stack; up to JDK 21.
//
// Each new thread takes a context, and hardly any program looks into one. So the domain of a class that C has loaded is
// a blank object at first, which is completed when one of its methods is called.
#include "base/files.h"
#include "base/hash.h"
#include "base/map.h"
#include "jdk/lang/system.h"
#include "runtime/classes/initialise.h"
#include "runtime/native.h"

#define CONTROLLER "java/security/AccessController"
#define CONTEXT "java/security/AccessControlContext"
#define DOMAIN "java/security/ProtectionDomain"
#define DOMAINS "jdk/internal/loader/VmDomains"

static Map blanks, first_classes; // by origin, and by blank

static bool has_domains(void) { return vm.revision >= REVISION_PLATFORM && vm.jdk.release <= 21; }

static Symbol origin_of(const Class *class) { return class->source ? class->source : class->module; }

// 0 stands for all permissions.
static Ref domain_of(const Class *class) {
    if (!class->file) return 0;
    while (class->host && class->is_trusted) class = class->host; // the machine made it
    if (class->is_dynamic) return get_reference(class->mirror, OFFSET("java/lang/Class", "protectionDomain"));
    if (!origin_of(class) || class->loader == LOADER_BOOT) return 0;
    uint64_t name = hash_pair(symbol_hash(SYMBOL(DOMAIN)), symbol_hash(origin_of(class))) | 1;
    if (!map_get(&blanks, name)) {
        Ref blank = object_new_permanent(CLASS(DOMAIN), CLASS(DOMAIN)->layout.size, name);
        *map_slot(&blanks, name) = blank;
        *map_slot(&first_classes, blank) = handle_of(class);
    }
    return (Ref)map_get(&blanks, name);
}

static NativeStatus domain_of_class(Call *call) {
    const Class *class = class_of_mirror(argument_reference(call, 0));
    return return_reference(call, has_domains() || class->is_dynamic ? domain_of(class) : 0);
}

static NativeStatus complete_first(Call *call) {
    if (call->method->access & ACC_STATIC) return NATIVE_DECLINED;
    Ref domain = argument_reference(call, 0);
    const Class *class = handle_target((Handle)map_get(&first_classes, domain));
    if (!class || get_reference(domain, OFFSET(DOMAIN, "codesource"))) return NATIVE_DECLINED;
    if (!class_initialise(call->thread, CLASS(DOMAINS))) return NATIVE_PENDING;
    Symbol origin = class->source && is_folder(class->source) ? symbol_format("%s/", class->source) : origin_of(class);
    return call_then_retry(
        call, METHOD(DOMAINS, "complete"),
        (Slot[]){domain, class_loader_object(class), string_new(origin), class->loader == LOADER_APPLICATION});
}

static NativeStatus copy_domain(Call *call) {
    Ref from = argument_reference(call, 0), to = argument_reference(call, 1);
    for (uint16_t i = 0; i < CLASS(DOMAIN)->field_count; i++) {
        const Field *field = &CLASS(DOMAIN)->fields[i];
        char type = type_is_reference(*field->descriptor) ? 'L' : *field->descriptor;
        if (!(field->access & ACC_STATIC))
            access_store(to, field->offset, type, access_load(from, field->offset, type));
    }
    return NATIVE_DONE;
}

// The domains from the top of the stack down to the caller of the nearest doPrivileged, if there is one.
static NativeStatus stack_context(Call *call) {
    if (!has_domains()) return return_reference(call, 0);
    static VECTOR(Ref) domains;
    domains.count = 0;
    const Frame *privileged = NULL;
    bool is_privileged = false;
    for (uint32_t i = call->thread->state.depth; !privileged && i-- > 0;) {
        const Frame *frame = &call->thread->frames[i];
        // Under `java`, the loaders have done this work before any code of the program's is on the stack.
        is_privileged = text_starts_with(frame->method->owner->name, "jdk/internal/loader/Vm");
        if (is_privileged) break;
        if (frame->method->owner == CLASS(CONTROLLER) && frame->method->name == SYMBOL("executePrivileged"))
            privileged = frame;
        // That method's parameters are the action, a context and the caller. It keeps them alive for this purpose.
        Ref domain = domain_of(privileged ? class_of_mirror((Ref)frame->registers[2]) : frame->method->owner);
        if (domain && (!domains.count || VECTOR_LAST(domains) != domain)) VECTOR_PUSH(domains, domain);
    }
    is_privileged |= privileged != NULL;
    Ref assigned = privileged ? (Ref)privileged->registers[1] : 0;
    if (is_privileged && !assigned && !domains.count) return return_reference(call, 0);
    Ref context = object_new(CLASS(CONTEXT));
    Ref array = domains.count ? array_new(CLASS("[L" DOMAIN ";"), (int32_t)domains.count) : 0;
    for (size_t i = 0; i < domains.count; i++) set_element(array, (int32_t)i, domains.items[i]);
    set_reference(context, OFFSET(CONTEXT, "context"), array);
    set_reference(context, OFFSET(CONTEXT, "privilegedContext"), assigned);
    set_primitive(context, OFFSET(CONTEXT, "isPrivileged"), 1, is_privileged);
    set_primitive(context, OFFSET(CONTEXT, "isAuthorized"), 1, true);
    return return_reference(call, context);
}

static NativeStatus inherited_context(Call *call) {
    if (!has_domains()) return return_reference(call, 0);
    Ref thread = call->thread->state.object;
    return return_reference(call, get_reference(thread, OFFSET("java/lang/Thread", "inheritedAccessControlContext")));
}

static NativeStatus install_manager(Call *call) {
    Ref manager = argument_reference(call, 0);
    if (!has_domains() || !manager) return NATIVE_DECLINED;
    if (!class_initialise(call->thread, CLASS(DOMAINS))) return NATIVE_PENDING;
    const Method *check =
        class_find_method(class_of(manager), SYMBOL("checkPackageAccess"), SYMBOL("(Ljava/lang/String;)V"));
    if (!check->owner->in_jdk && phase_is_analysis())
        vm_note_incomplete("%s has its own checkPackageAccess, which is asked about few packages",
                           class_java_name(check->owner));
    return NATIVE_DECLINED;
}

// The machine asks the manager only about the JDK's packages.
static NativeStatus set_security_property(Call *call) {
    Ref key = argument_reference(call, 0);
    if (has_domains() && key && string_to_symbol(key) == SYMBOL("package.access") && phase_is_analysis())
        vm_note_incomplete("the program sets package.access, which is not enforced for its own classes");
    return changes_setting(call);
}

static NativeStatus note_allowed(Call *call) {
    box_set(argument_reference(call, 0), argument_reference(call, 0));
    return NATIVE_DONE;
}

const NativeEntry access_control_natives[] = {
    {"java/lang/Class", "getProtectionDomain0", domain_of_class},
    {CONTROLLER, "getProtectionDomain", domain_of_class},
    {CONTROLLER, "getStackAccessControlContext", stack_context},
    {CONTROLLER, "getInheritedAccessControlContext", inherited_context},
    {CONTROLLER, "ensureMaterializedForStackWalk", native_nothing},
    {"java/lang/System", "setSecurityManager", install_manager},
    {"java/security/Security", "setProperty", set_security_property, .is_essential = true},
    {"java/lang/VmPackages", "noteAllowed", note_allowed},
    {DOMAIN, "*", complete_first},
    {DOMAINS, "copy", copy_domain},
    {DOMAINS, "*", .section = SECTION_QUIET},
    {0},
};
