// Runs method handles, and links what needs them.
//
// What a site or constant was linked to lives in a box, so backtracking unlinks it. Reading the box is no scheduling
// point: the JDK's own linking gives an equivalent result whichever thread does it. A bootstrap method may be the
// program's, so threads can switch before one starts.
#include "jdk/invoke/linkage.h"

#include "base/hash.h"
#include "jdk/invoke/member_name.h"
#include "jdk/reflect/members.h"
#include "runtime/classes/initialise.h"
#include "runtime/classes/link.h"
#include "runtime/classes/mocking.h"
#include "runtime/classes/resolve.h"

#define LINKER "java/lang/invoke/VmLinkage"
#define HANDLE "java/lang/invoke/MethodHandle"
#define NATIVES "java/lang/invoke/MethodHandleNatives"

// The box holds an Object[] of these, or the error that linking ended with.
enum { LINKED_TARGET, LINKED_APPENDIX };

static Ref outcome_box(uint64_t id) { return box_named(hash_pair(id, 'K')); }

// The Object[], or 0 after throwing the error.
static Ref linked(Thread *thread, Ref box) {
    return class_is_array(class_of(box_get(box))) ? box_get(box) : throw_object(thread, box_get(box));
}

static bool start_linking(Thread *thread, Method *linker, const Slot *arguments, bool has_bootstrap) {
    return class_initialise(thread, linker->owner) &&
           action_begin(thread, &(Action){ACTION_LINK, visible_if(has_bootstrap && !mocking_is_quiet(thread))}) &&
           thread_call(thread, linker, arguments, FRAME_RETRY);
}

static NativeStatus enter(Call *call, Method *target) {
    if (target->access & ACC_STATIC && !class_is_ready(target->owner) &&
        !class_initialise(call->thread, target->owner)) {
        return NATIVE_PENDING;
    }
    return call_instead(call, target);
}

static NativeStatus call_linked(Call *call, Ref box) {
    Ref link = linked(call->thread, box);
    if (!link) return NATIVE_PENDING;
    call->arguments[call->method->argument_slots] = array_reference(link, LINKED_APPENDIX);
    return enter(call, member_name_method(array_reference(link, LINKED_TARGET)));
}

NativeStatus call_through_linker(Call *call) {
    const Method *site = call->method;
    Ref box = outcome_box(site->id);
    if (box_get(box)) return call_linked(call, box);
    Slot arguments[] = {box, class_mirror(site->caller), class_mirror(site->owner), string_intern(site->name),
                        string_intern(site->descriptor)};
    start_linking(call->thread, METHOD(LINKER, "linkMethod"), arguments, false);
    return NATIVE_PENDING;
}

static NativeStatus call_dynamic(Call *call) {
    const Method *site = call->method;
    Ref box = outcome_box(site->id);
    if (box_get(box)) return call_linked(call, box);
    Slot arguments[] = {box, class_mirror(site->caller), site->site};
    start_linking(call->thread, METHOD(LINKER, "linkCallSite"), arguments, !site->caller->in_jdk);
    return NATIVE_PENDING;
}

static Method *call_site(Thread *thread, const Method *caller, uint32_t position, uint16_t index) {
    (void)thread;
    Method *site =
        method_for_site(METHOD(LINKER, "callDynamic"), caller->owner,
                        class_file_member(caller->owner->file, index).descriptor, hash_pair(caller->id, position));
    site->site = index;
    return site;
}

static uint64_t constant_id(const Class *context, uint16_t index) {
    return hash_pair(context->id, hash_pair('k', index));
}

// The Object[] that holds the constant, boxed if it is primitive; or 0 if that did not complete.
static Ref resolve_constant(Thread *thread, Class *context, uint16_t index) {
    Ref box = outcome_box(constant_id(context, index));
    if (box_get(box)) return linked(thread, box);
    bool has_bootstrap = context->file->constants[index].tag == CONSTANT_DYNAMIC && !context->in_jdk;
    start_linking(thread, METHOD(LINKER, "linkConstant"), (Slot[]){box, class_mirror(context), index}, has_bootstrap);
    return 0;
}

static void load_constant(Thread *thread, Class *context, uint16_t index, Ref box) {
    Ref holder = resolve_constant(thread, context, index);
    if (!holder) return;
    Slot value = array_reference(holder, 0);
    bool is_dynamic = context->file->constants[index].tag == CONSTANT_DYNAMIC;
    const char *type = is_dynamic ? class_file_member(context->file, index).descriptor : "L";
    if (type_is_reference(*type)) {
        box_set(box, (Ref)value);
    } else {
        value = access_load((Ref)value, class_find_field(class_of((Ref)value), SYMBOL("value"), NULL)->offset, *type);
    }
    Frame *frame = thread_top(thread);
    frame->registers[frame->at->a] = value;
    frame->at++;
}

void linkage_install(void) { dynamic_linker = (DynamicLinker){load_constant, call_site}; }

static NativeStatus publish(Call *call) {
    if (!box_get(argument_reference(call, 0))) box_set(argument_reference(call, 0), argument_reference(call, 1));
    return NATIVE_DONE;
}

// These natives get a class and an index into its constant pool.
static uint16_t index_argument(const Call *call) { return (uint16_t)argument_int(call, 1); }

// Each edition of a class has its own constants. The code that is being linked is on the stack.
static Class *edition_argument(const Call *call) {
    Class *class = argument_class(call, 0);
    for (uint32_t i = call->thread->state.depth; i-- > 0;) {
        Class *owner = call->thread->frames[i].method->owner;
        if (class_original(owner) == class) return owner;
    }
    return class;
}

static const ClassFile *file_argument(const Call *call) { return edition_argument(call)->file; }
static const Constant *constant_argument(const Call *call) {
    return &file_argument(call)->constants[index_argument(call)];
}

static NativeStatus constant_bits(Call *call) { return return_long(call, (int64_t)constant_argument(call)->bits); }
static NativeStatus constant_text(Call *call) {
    return return_reference(call, string_intern(constant_argument(call)->text));
}

static NativeStatus constant_parts(Call *call) {
    const Constant *constant = constant_argument(call);
    int32_t parts[] = {constant->tag, constant->first, constant->second, constant->reference_kind};
    return return_reference(call, primitive_array_new('I', parts, COUNT_OF(parts)));
}

static NativeStatus constant_class(Call *call) {
    return return_loaded(call, resolve_class(call->thread, edition_argument(call), index_argument(call)));
}

static NativeStatus linked_constant(Call *call) {
    Ref holder = resolve_constant(call->thread, edition_argument(call), index_argument(call));
    return holder ? return_reference(call, array_reference(holder, 0)) : NATIVE_PENDING;
}

static NativeStatus bootstrap_indices(Call *call) {
    const Bootstrap *bootstrap = &file_argument(call)->bootstraps[constant_argument(call)->first];
    Ref indices = primitive_array_new('I', NULL, bootstrap->argument_count + 1);
    int32_t *data = array_data(indices);
    data[0] = bootstrap->method_handle;
    for (unsigned i = 0; i < bootstrap->argument_count; i++) data[i + 1] = bootstrap->arguments[i];
    return return_reference(call, indices);
}

// These get a class and a descriptor.
static NativeStatus parameter_types(Call *call) {
    return return_made(call, reflect_parameter_types(call->thread, argument_class(call, 0),
                                                     string_to_symbol(argument_reference(call, 1))));
}

static NativeStatus value_type(Call *call) {
    Symbol descriptor = string_to_symbol(argument_reference(call, 1));
    return return_loaded(call, loader_resolve_type(call->thread, argument_class(call, 0),
                                                   descriptor[0] == '(' ? descriptor_result(descriptor) : descriptor));
}

static NativeStatus invoke_basic(Call *call) {
    Ref form = get_reference(argument_reference(call, 0), OFFSET(HANDLE, "form"));
    return enter(call, member_name_method(get_reference(form, OFFSET("java/lang/invoke/LambdaForm", "vmentry"))));
}

// The last argument of a linkTo method says what to call with the others.
static Method *trailing_member(const Call *call) {
    return member_name_method(argument_reference(call, call->method->argument_slots - 1U));
}

static NativeStatus link_to_static(Call *call) { return enter(call, trailing_member(call)); }

static NativeStatus link_to_special(Call *call) {
    return argument_reference(call, 0) ? enter(call, trailing_member(call))
                                       : completed(throw_null_pointer(call->thread));
}

static NativeStatus link_to_virtual(Call *call) {
    if (!argument_reference(call, 0)) return completed(throw_null_pointer(call->thread));
    Method *target = resolve_virtual(call->thread, class_of(argument_reference(call, 0)), trailing_member(call));
    return target ? enter(call, target) : NATIVE_PENDING;
}

static NativeStatus set_target(Call *call) {
    Ref site = argument_reference(call, 0);
    uint32_t offset = OFFSET("java/lang/invoke/CallSite", "target");
    if (!access_begin(call->thread, site, offset, CELL_SIZE, ACCESS_WRITE | ACCESS_SYNCHRONISING))
        return NATIVE_PENDING;
    access_store(site, offset, 'L', call->arguments[1]);
    return NATIVE_DONE;
}

static NativeStatus first_argument(Call *call) { return return_long(call, argument_long(call, 0)); }

const NativeEntry linkage_natives[] = {
    {HANDLE, "invoke(", call_through_linker},
    {HANDLE, "invokeExact", call_through_linker},
    {HANDLE, "invokeBasic", invoke_basic},
    {HANDLE, "linkToStatic", link_to_static},
    {HANDLE, "linkToSpecial", link_to_special},
    {HANDLE, "linkToVirtual", link_to_virtual},
    {HANDLE, "linkToInterface", link_to_virtual},
    {NATIVES, "setCallSiteTargetNormal", set_target},
    {NATIVES, "setCallSiteTargetVolatile", set_target},
    {LINKER, "callDynamic", call_dynamic},
    {LINKER, "publish", publish},
    {LINKER, "parts", constant_parts},
    {LINKER, "bits", constant_bits},
    {LINKER, "text", constant_text},
    {LINKER, "classAt", constant_class},
    {LINKER, "linkedConstant", linked_constant},
    {LINKER, "bootstrapIndices", bootstrap_indices},
    {LINKER, "parameterTypes", parameter_types},
    {LINKER, "valueType", value_type},
    // These count calls for a compiler that is not there, and would make every call a new state.
    {"java/lang/invoke/Invokers", "checkCustomized", native_nothing},
    {"java/lang/invoke/MethodHandleImpl", "profileBoolean", first_argument},
    {"java/lang/invoke/MethodHandleImpl", "makeBlockInliningWrapper", first_argument},
    {"java/lang/invoke/MethodHandleNatives$CallSiteContext", "make", native_zero},
    {0},
};
