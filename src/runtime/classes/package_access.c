#include "runtime/classes/package_access.h"

#include "base/files.h"
#include "base/hash.h"
#include "runtime/classes/loader.h"
#include "runtime/memory/guest_string.h"
#include "runtime/memory/object.h"

static bool has_manager(void) {
    return vm.revision >= REVISION_PLATFORM && vm.jdk.release <= 21 &&
           get_reference(CLASS("java/lang/System")->statics, OFFSET("java/lang/System", "security"));
}

bool package_access_check_name(Thread *thread, Class *context, Symbol name) {
    if (text_starts_with(name, "java/") || !strchr(name, '/') || !has_manager()) return true;
    Symbol package = symbol_of_bytes(name, (size_t)(strrchr(name, '/') - name));
    Ref allowed = box_named(hash_pair(hash_pair(context->id, thread->state.name), symbol_hash(package)));
    context->uses_dynamic = true; // another path must ask again
    if (box_get(allowed)) return true;
    Slot arguments[] = {string_new(class_name_dotted(package)), allowed};
    thread_call(thread, METHOD("java/lang/VmPackages", "checkAccess"), arguments, FRAME_RETRY);
    return false;
}

bool package_access_check(Thread *thread, Class *context, const Class *class) {
    while (class->element) class = class->element;
    return !class->module || class->source || package_access_check_name(thread, context, class->name);
}
