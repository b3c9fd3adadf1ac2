#include "runtime/classes/link.h"

#include "base/hash.h"
#include "code/bootstraps.h"
#include "runtime/classes/initialise.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/mirror.h"
#include "runtime/classes/resolve.h"
#include "runtime/classes/verification.h"
#include "runtime/intrinsics.h"
#include "runtime/memory/finalizers.h"
#include "runtime/memory/guest_string.h"
#include "runtime/memory/object.h"
#include "runtime/threads/exception.h"

DynamicLinker dynamic_linker;

static void rewrite(const Frame *frame, Opcode op, uint32_t k, uint32_t x) {
    const Code *code = frame->method->code;
    Instruction *at = frame->at, *first = at == code->instructions ? at : at - 1;
    log_linking(frame->method->owner, first, (size_t)(at + 1 - first) * sizeof *at);
    at->op = (uint8_t)op;
    at->k = (int32_t)k;
    at->x = x;
    if (op == OP_CALL_STATIC || op == OP_CALL_DIRECT) at->superinstruction = (uint8_t)intrinsic_for(handle_target(x));
    superinstruction_choose(code, at);
    superinstruction_choose(code, first);
}

static void link_constant(Thread *thread, const Frame *frame) {
    Class *context = frame->method->owner;
    const Constant *constant = &context->file->constants[frame->at->c];
    if (constant->tag == CONSTANT_CLASS) {
        Class *class = resolve_class(thread, context, frame->at->c);
        if (class) rewrite(frame, OP_LOAD_OBJECT, 0, class_mirror(class));
    } else if (constant->tag == CONSTANT_STRING) {
        Ref string = string_intern(constant->text);
        if (is_permanent(string) && !string_path_box(constant->text))
            rewrite(frame, OP_LOAD_OBJECT, 0, string);
        else
            rewrite(frame, OP_LOAD_CONSTANT, 0, string_intern_box(constant->text));
    } else {
        rewrite(frame, OP_LOAD_CONSTANT, 0, box_named(hash_pair(hash_pair(context->id, 'k'), frame->at->c)));
    }
}

static Opcode field_opcode(char type, bool is_put) {
    switch (type) {
    case 'Z': return is_put ? OP_PUT_BOOLEAN : OP_GET_BYTE;
    case 'B': return is_put ? OP_PUT_BYTE : OP_GET_BYTE;
    case 'C': return is_put ? OP_PUT_SHORT : OP_GET_CHAR;
    case 'S': return is_put ? OP_PUT_SHORT : OP_GET_SHORT;
    case 'I':
    case 'F': return is_put ? OP_PUT_INT : OP_GET_INT;
    case 'J':
    case 'D': return is_put ? OP_PUT_LONG : OP_GET_LONG;
    default: return is_put ? OP_PUT_REF : OP_GET_REF;
    }
}

static bool check_static(Thread *thread, unsigned access, bool wanted, const Class *owner, Symbol name) {
    return !!(access & ACC_STATIC) == wanted ||
           throw_new(thread, "java/lang/IncompatibleClassChangeError", "Expected %sstatic member %s.%s",
                     wanted ? "" : "non-", class_java_name(owner), name);
}

static void link_field(Thread *thread, const Frame *frame, bool is_static, bool is_put) {
    Class *context = frame->method->owner;
    const Field *field = resolve_field(thread, context, frame->at->c);
    if (!field || !check_static(thread, field->access, is_static, field->owner, field->name)) return;
    // Only since Java 9 must the writer also be an initialiser.
    bool may_set_final = field->owner == class_original(context) &&
                         (context->file->major_version < JAVA_9 ||
                          frame->method->name == (is_static ? SYMBOL("<clinit>") : SYMBOL("<init>")));
    if (is_put && field->access & ACC_FINAL && !may_set_final && !context->is_trusted) {
        throw_new(thread, "java/lang/IllegalAccessError", "Update to %sstatic final field %s.%s attempted from %s.%s",
                  is_static ? "" : "non-", class_java_name(field->owner), field->name, class_java_name(context),
                  frame->method->name);
    } else if (!is_static) {
        rewrite(frame, field_opcode(field->descriptor[0], is_put), field->offset, handle_of(field));
    } else {
        Opcode get = type_size(field->descriptor[0]) == CELL_SIZE ? OP_GET_STATIC_WORD : OP_GET_STATIC_LINKED;
        rewrite(frame, is_put ? OP_PUT_STATIC_LINKED : get, field->owner->statics, handle_of(field));
    }
}

// The instruction stays unlinked, so that it comes here each time and other classes pay nothing.
static void make_finalizable(Thread *thread, Class *class) {
    if (!class_is_ready(class) && !class_initialise(thread, class)) return;
    Frame *frame = thread_top(thread);
    Ref object = object_new(class);
    finalizers_register(object);
    frame->registers[frame->at++->a] = object;
    vm.instructions += vm.phase != PHASE_PRELUDE; // linking does not count
}

static void link_class_use(Thread *thread, const Frame *frame) {
    Class *class = resolve_class(thread, frame->method->owner, frame->at->c);
    if (!class) return;
    switch (frame->at->op) {
    case OP_NEW:
        if (class->access & (ACC_ABSTRACT | ACC_INTERFACE)) {
            throw_new(thread, "java/lang/InstantiationError", "%s", class_java_name(class));
        } else if (class_needs_finalizing(class)) {
            make_finalizable(thread, class);
        } else {
            rewrite(frame, OP_NEW_OBJECT, thread_site(thread), handle_of(class));
        }
        break;
    case OP_ANEWARRAY: rewrite(frame, OP_NEW_ARRAY, thread_site(thread), handle_of(loader_array_of(class))); break;
    case OP_MULTIANEWARRAY: rewrite(frame, OP_NEW_MULTI_ARRAY, (uint32_t)frame->at->k, handle_of(class)); break;
    default: rewrite(frame, frame->at->op == OP_CHECKCAST ? OP_CAST : OP_IS_INSTANCE, 0, handle_of(class)); break;
    }
}

// A call to a superclass's method starts its search at the caller's own superclass, whichever class it names.
static Method *special_target(const Class *context, const Class *named, Method *method) {
    if (method->name[0] == '<' || class_is_interface(named) || named->depth >= context->depth ||
        context->ancestors[named->depth] != named || method->access & ACC_PRIVATE) {
        return method;
    }
    Method *nearer = class_find_method(context->super, method->name, method->descriptor);
    return nearer && !(nearer->access & ACC_STATIC) ? nearer : method;
}

static void link_call(Thread *thread, const Frame *frame) {
    Class *context = frame->method->owner;
    Opcode op = frame->at->op;
    Method *method = resolve_method(thread, context, frame->at->c);
    if (!method || !check_static(thread, method->access, op == OP_INVOKESTATIC, method->owner, method->name)) return;
    bool is_fixed = method->access & (ACC_PRIVATE | ACC_FINAL) || method->owner->access & ACC_FINAL;
    if (op == OP_INVOKESTATIC) {
        rewrite(frame, OP_CALL_STATIC, method->owner->statics, handle_of(method));
    } else if (op == OP_INVOKESPECIAL) {
        const Class *named = context->resolved[context->file->constants[frame->at->c].first];
        rewrite(frame, OP_CALL_DIRECT, 0, handle_of(special_target(context, named, method)));
    } else {
        // The verifier does not check that a receiver implements an interface; selection does.
        rewrite(frame, is_fixed && op == OP_INVOKEVIRTUAL ? OP_CALL_DIRECT : OP_CALL_VIRTUAL, 0, handle_of(method));
    }
}

static Ref sole_instance(Class *class) {
    Ref box = box_named(hash_pair(class->id, 'i'));
    if (!box_get(box))
        *(Ref *)array_data(box) = object_new_permanent(class, class->layout.size, hash_pair(class->id, 'o'));
    return box_get(box);
}

// Whether making an instance of the lambda's class initialises an interface of the program's that has code to run.
static bool runs_initialiser(const Class *lambda) {
    const Class *prerequisite = NULL;
    for (unsigned i = 0; (prerequisite = class_initialisation_prerequisite(lambda, i)); i++) {
        if (!prerequisite->in_jdk && class_declared_method(prerequisite, SYMBOL("<clinit>"), NULL)) return true;
    }
    return false;
}

static void link_call_site(Thread *thread, const Frame *frame) {
    Class *host = frame->method->owner;
    uint32_t position = frame_position(frame);
    Symbol name = symbol_format("%s$$Lambda$%d$%u", host->file->name,
                                (int)(frame->method->member - host->file->methods), position);
    Bytes bytes = {0};
    BootstrapKind kind = bootstrap_generate(host->file, frame->at->c, name, &bytes);
    Class *class = kind == BOOTSTRAP_UNKNOWN ? NULL : loader_define_generated(thread, host, &bytes);
    VECTOR_FREE(bytes);
    // A lambda brings the default methods of its interfaces.
    for (unsigned i = 0; class && i < class->interface_count; i++) {
        if (!class_verify(thread, class->interfaces[i])) return;
    }
    if (class && kind == BOOTSTRAP_INSTANCE && runs_initialiser(class)) {
        // The link outlasts backtracking, and the initialisation does not. Each call then makes an instance.
        if (phase_backtracks())
            kind = BOOTSTRAP_CALL;
        else if (!class_initialise(thread, class))
            return;
    }
    Method *target = NULL;
    if (class && kind == BOOTSTRAP_INSTANCE) {
        rewrite(frame, OP_LOAD_OBJECT, 0, sole_instance(class));
        frame->at->a = frame->at->b; // where a call leaves its result
    } else if (class) {
        target = class_declared_method(class, SYMBOL(BOOTSTRAP_ENTRY), NULL);
    } else if (kind == BOOTSTRAP_UNKNOWN && dynamic_linker.call_site) {
        target = dynamic_linker.call_site(thread, frame->method, position, frame->at->c);
    } else if (kind == BOOTSTRAP_UNKNOWN) {
        vm_unsupported("the invokedynamic bootstrap in %s.%s", class_java_name(host), frame->method->name);
    }
    if (target) rewrite(frame, OP_CALL_STATIC, target->owner->statics, handle_of(target));
}

void link_instruction(Thread *thread) {
    const Frame *frame = thread_top(thread);
    Opcode op = frame->at->op;
    switch (op) {
    case OP_LDC: link_constant(thread, frame); break;
    case OP_GETFIELD:
    case OP_PUTFIELD: link_field(thread, frame, false, op == OP_PUTFIELD); break;
    case OP_GETSTATIC:
    case OP_PUTSTATIC: link_field(thread, frame, true, op == OP_PUTSTATIC); break;
    case OP_NEWARRAY:
        rewrite(frame, OP_NEW_ARRAY, thread_site(thread),
                handle_of(loader_array_of(loader_primitive((char)frame->at->c))));
        break;
    case OP_INVOKEVIRTUAL:
    case OP_INVOKESPECIAL:
    case OP_INVOKESTATIC:
    case OP_INVOKEINTERFACE: link_call(thread, frame); break;
    case OP_INVOKEDYNAMIC: link_call_site(thread, frame); break;
    default: link_class_use(thread, frame); break;
    }
}
