// Jumps, calls, returns, throws and monitors.
// clang-format off

#define JUMP(distance) do { at += (distance); DISPATCH(); } while (0)
#define BRANCH(name, condition) do_##name: if (TAKEN(name, condition)) JUMP(at->k); NEXT();

BRANCH(IF_EQ, INT(B) == INT(C))
BRANCH(IF_NE, INT(B) != INT(C))
BRANCH(IF_LT, INT(B) < INT(C))
BRANCH(IF_GE, INT(B) >= INT(C))
BRANCH(IF_GT, INT(B) > INT(C))
BRANCH(IF_LE, INT(B) <= INT(C))
BRANCH(IF_EQ_K, INT(B) == INT(at->x))
BRANCH(IF_NE_K, INT(B) != INT(at->x))
BRANCH(IF_LT_K, INT(B) < INT(at->x))
BRANCH(IF_GE_K, INT(B) >= INT(at->x))
BRANCH(IF_GT_K, INT(B) > INT(at->x))
BRANCH(IF_LE_K, INT(B) <= INT(at->x))
BRANCH(IF_SAME, B == C)
BRANCH(IF_NOT_SAME, B != C)
BRANCH(IF_NULL, !B)
BRANCH(IF_NOT_NULL, B)

do_GOTO:
    JUMP(at->k);

do_LOOP:
    if (LIKELY(--vm.budget > 0)) JUMP(at->k);
    at += at->k;
    HAND_OVER(vm_stop(STOP_BUDGET));

do_TABLE_SWITCH: {
    const Switch *table = handle_target(at->x);
    uint32_t index = (uint32_t)B - (uint32_t)table->cases[0].key;
    JUMP(CASE(index < table->count ? table->cases[index].jump : at->k));
}

do_LOOKUP_SWITCH: {
    const Switch *table = handle_target(at->x);
    for (uint32_t low = 0, high = table->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (table->cases[middle].key == INT(B)) JUMP(CASE(table->cases[middle].jump));
        if (table->cases[middle].key < INT(B)) low = middle + 1;
        else high = middle;
    }
    JUMP(CASE(at->k));
}

#define ENTER(target) \
    do { \
        const Code *code = (target)->entry; \
        if (UNLIKELY(!code || thread->state.depth >= MAX_FRAMES - 1 || registers > thread->registers + MAX_REGISTERS)) { \
            goto unusual_call; \
        } \
        frame->at = at; \
        registers += at->a; \
        thread->state.depth++; \
        frame++; \
        frame->registers = registers; \
        frame->method = (target); \
        frame->flags = CHECKING ? frame[-1].flags & (target)->inherited_sections : 0; \
        at = code->instructions; \
        DISPATCH(); \
    } while (0)

do_CALL_STATIC:
    callee = handle_target(at->x);
    REQUIRE_READY(at->k, callee->owner);
    ENTER(callee);

do_CALL_DIRECT:
    if (UNLIKELY(!A)) goto null_pointer;
    callee = handle_target(at->x);
    ENTER(callee);

// The site remembers its last receiver's class in `k`, and that class's method in `x`.
do_CALL_VIRTUAL:
    if (UNLIKELY(!A)) goto null_pointer;
    if (UNLIKELY(AT(Handle, A, 0) != (Handle)at->k)) {
        SYNC();
        callee = resolve_virtual(thread, class_of((Ref)A), frame->method->owner->resolved[at->c]);
        if (!callee) goto resume;
        at->k = (int32_t)AT(Handle, A, 0);
        at->x = handle_of(callee);
    }
    callee = handle_target(at->x);
    ENTER(callee);

unusual_call:
    HAND_OVER(method_invoke(thread, callee, &A));

#define LEAVE() \
    do { \
        if (UNLIKELY(frame->flags & (FRAME_RETRY | FRAME_STOP))) goto unusual_return; \
        uint32_t depth = --thread->state.depth; \
        if (CHECKING && UNLIKELY(depth <= thread->saved_depth)) thread_log_frames(thread, depth - 1); \
        frame--; \
        at = frame->at; \
        registers = frame->registers; \
    } while (0)

do_RETURN: {
    Slot result = B;
    LEAVE();
    B = result;
    NEXT();
}

do_RETURN_VOID:
    LEAVE();
    NEXT();

unusual_return:
    SYNC();
    if (--thread->state.depth) thread_log_frames(thread, thread->state.depth - 1);
    if (frame->flags & FRAME_STOP) {
        vm.returned = at->op == OP_RETURN ? B : 0;
        vm.stop = STOP_RETURNED;
    }
    goto resume;

do_THROW:
    if (UNLIKELY(!B)) goto null_pointer;
    HAND_OVER(throw_object(thread, (Ref)B));

do_MONITOR_ENTER:
    if (UNLIKELY(!B)) goto null_pointer;
    REQUIRE(monitor_enter(thread, (Ref)B));
    NEXT();

do_MONITOR_EXIT:
    if (UNLIKELY(!B)) goto null_pointer;
    REQUIRE(monitor_exit(thread, (Ref)B));
    NEXT();
