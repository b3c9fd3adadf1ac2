// java.lang.Object and String, and the bit patterns of Float and Double.
#include "jdk/callers.h"
#include "jdk/hash_order.h"
#include "runtime/memory/identity.h"
#include "runtime/native.h"
#include "runtime/threads/monitor.h"

static NativeStatus get_class(Call *call) {
    return return_reference(call, class_mirror(class_of(argument_reference(call, 0))));
}

static NativeStatus hash_code(Call *call) {
    Ref object = argument_reference(call, 0);
    if (object && !hash_order_prepare(call->thread, object)) return NATIVE_PENDING;
    return return_int(call, object ? (int32_t)identity_hash(object) : 0);
}

static NativeStatus blank(Call *call) {
    Ref original = argument_reference(call, 0);
    Class *class = class_of(original);
    if (!class_is_array(class)) return return_reference(call, object_new(class));
    if (!array_fits(call->thread, class, array_length(original))) return NATIVE_PENDING;
    return return_reference(call, array_new(class, array_length(original)));
}

static bool copy_content(Thread *thread, Ref original, Ref copy) {
    const Class *class = class_of(original);
    if (class_is_array(class)) {
        return access_copy(thread, original, ARRAY_DATA, copy, ARRAY_DATA, (uint32_t)array_length(original),
                           1U << class->element_shift);
    }
    return access_copy_fields(thread, original, copy);
}

static NativeStatus fill(Call *call) {
    return completed(copy_content(call->thread, argument_reference(call, 0), argument_reference(call, 1)));
}

static NativeStatus clone_object(Call *call) {
    Ref original = argument_reference(call, 0);
    if (!object_is_instance(original, CLASS("java/lang/Cloneable"))) {
        return completed(
            throw_new(call->thread, "java/lang/CloneNotSupportedException", "%s", class_java_name(class_of(original))));
    }
    if (access_needs_gate(original)) return call_instead(call, METHOD("java/lang/VmLinker", "copy"));
    return completed(blank(call) && copy_content(call->thread, original, (Ref)call->result));
}

static NativeStatus wait_on(Call *call) {
    int64_t milliseconds = argument_long(call, 1);
    if (milliseconds < 0) {
        return completed(throw_new(call->thread, "java/lang/IllegalArgumentException", "timeout value is negative"));
    }
    return completed(
        monitor_wait(call->thread, argument_reference(call, 0), milliseconds_to_nanoseconds(milliseconds)));
}

static NativeStatus notify_one(Call *call) {
    return completed(monitor_notify(call->thread, argument_reference(call, 0), false));
}
static NativeStatus notify_all(Call *call) {
    return completed(monitor_notify(call->thread, argument_reference(call, 0), true));
}

static bool passes_text_on(const Method *method) { return method->owner == CLASS("java/lang/String"); }

// The JDK never asks whose string it has got back, so its own calls count as literals.
static NativeStatus intern(Call *call) {
    Ref string = argument_reference(call, 0), box = string_path_box(string_to_symbol(string));
    if (!box || !is_for_program(call->thread, passes_text_on))
        return return_reference(call, string_intern_object(string));
    unsigned mode = ACCESS_SYNCHRONISING | (box_get(box) ? ACCESS_READ : ACCESS_WRITE);
    if (!access_begin(call->thread, box, ARRAY_DATA, CELL_SIZE, mode)) return NATIVE_PENDING;
    if (!box_get(box)) box_set(box, string);
    return return_reference(call, box_get(box));
}

// A register holds a float or double as its bits.
static NativeStatus same_bits(Call *call) { return return_long(call, argument_long(call, 0)); }

const NativeEntry object_natives[] = {
    {"java/lang/Object", "getClass", get_class},
    {"java/lang/Object", "hashCode", hash_code},
    {"java/lang/System", "identityHashCode", hash_code},
    {"java/lang/Object", "clone", clone_object},
    {"java/lang/VmLinker", "blank", blank},
    {"java/lang/VmLinker", "fill", fill},
    {"java/lang/Object", "wait(J)", wait_on},
    {"java/lang/Object", "notify", notify_one},
    {"java/lang/Object", "notifyAll", notify_all},
    {"java/lang/String", "intern", intern},
    {"java/lang/StringUTF16", "isBigEndian", native_zero},
    {"java/lang/Float", "floatToRawIntBits", same_bits},
    {"java/lang/Float", "intBitsToFloat", same_bits},
    {"java/lang/Double", "doubleToRawLongBits", same_bits},
    {"java/lang/Double", "longBitsToDouble", same_bits},
    {0},
};
