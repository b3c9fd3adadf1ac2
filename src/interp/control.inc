// Jumps, calls, returns, throws and monitors.
// clang-format off

#define JUMP(distance) do { at += (distance); DISPATCH(); } while (0)
#define BRANCH(name, condition) if (TAKEN(name, condition)) JUMP(at->k)

#define STEP_IF_EQ BRANCH(IF_EQ, INT(B) == INT(C))
#define STEP_IF_NE BRANCH(IF_NE, INT(B) != INT(C))
#define STEP_IF_LT BRANCH(IF_LT, INT(B) < INT(C))
#define STEP_IF_GE BRANCH(IF_GE, INT(B) >= INT(C))
#define STEP_IF_GT BRANCH(IF_GT, INT(B) > INT(C))
#define STEP_IF_LE BRANCH(IF_LE, INT(B) <= INT(C))
#define STEP_IF_EQ_K BRANCH(IF_EQ_K, INT(B) == INT(at->x))
#define STEP_IF_NE_K BRANCH(IF_NE_K, INT(B) != INT(at->x))
#define STEP_IF_LT_K BRANCH(IF_LT_K, INT(B) < INT(at->x))
#define STEP_IF_GE_K BRANCH(IF_GE_K, INT(B) >= INT(at->x))
#define STEP_IF_GT_K BRANCH(IF_GT_K, INT(B) > INT(at->x))
#define STEP_IF_LE_K BRANCH(IF_LE_K, INT(B) <= INT(at->x))
#define STEP_IF_SAME BRANCH(IF_SAME, B == C)
#define STEP_IF_NOT_SAME BRANCH(IF_NOT_SAME, B != C)
#define STEP_IF_NULL BRANCH(IF_NULL, !B)
#define STEP_IF_NOT_NULL BRANCH(IF_NOT_NULL, B)
HANDLER(IF_EQ) HANDLER(IF_NE) HANDLER(IF_LT) HANDLER(IF_GE) HANDLER(IF_GT) HANDLER(IF_LE)
HANDLER(IF_EQ_K) HANDLER(IF_NE_K) HANDLER(IF_LT_K) HANDLER(IF_GE_K) HANDLER(IF_GT_K) HANDLER(IF_LE_K)
HANDLER(IF_SAME) HANDLER(IF_NOT_SAME) HANDLER(IF_NULL) HANDLER(IF_NOT_NULL)

#define STEP_GOTO JUMP(at->k)
#define STEP_LOOP if (UNLIKELY(--vm.budget <= 0)) goto out_of_budget; JUMP(at->k)
HANDLER(GOTO) HANDLER(LOOP)

out_of_budget:
    at += at->k;
out_of_calls: __attribute__((unused));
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
        Instruction *entry = (target)->entry; \
        if (UNLIKELY(!entry || thread->state.depth >= safe_depth - 1 || registers > last_registers)) goto unusual_call; \
        BEFORE_ENTERING(target, entry); \
        frame->at = at; \
        registers += at->a; \
        thread->state.depth++; \
        frame++; \
        frame->registers = registers; \
        frame->method = (target); \
        frame->flags = CHECKING ? frame[-1].flags & (target)->inherited_sections : 0; \
        at = entry; \
        DISPATCH(); \
    } while (0)

// Whichever way a call was linked, `x` is the method to run once the call's own tests have passed.
#define CALLEE ((Method *)handle_target(at->x))
#define STEP_CALL_STATIC if (UNLIKELY(!AT(uint32_t, at->k, STATICS_READY))) goto call_unready; ENTER(CALLEE)
#define STEP_CALL_DIRECT if (UNLIKELY(!A)) goto null_pointer; ENTER(CALLEE)
#define STEP_CALL_VIRTUAL \
    if (UNLIKELY(!A)) goto null_pointer; \
    if (UNLIKELY(AT(Handle, A, 0) != (Handle)at->k)) goto call_other_class; \
    ENTER(CALLEE)
HANDLER(CALL_STATIC) HANDLER(CALL_DIRECT) HANDLER(CALL_VIRTUAL)

call_unready:
    REQUIRE(class_initialise(thread, CALLEE->owner));
    ENTER(CALLEE);

// The site remembers its last receiver's class in `k`.
call_other_class: {
    const Selection *recent = recent_selection(at, AT(Handle, A, 0));
    if (LIKELY(recent->site == handle_of(at) && recent->class == AT(Handle, A, 0))) {
        at->k = (int32_t)recent->class;
        at->x = recent->method;
    } else {
        REQUIRE(interpret_new_receiver(thread));
    }
    ENTER(CALLEE);
}

unusual_call:
    HAND_OVER(INVOKE(thread, CALLEE, &A));

#define LEAVE() \
    do { \
        if (UNLIKELY(frame->flags & (FRAME_RETRY | FRAME_STOP))) goto unusual_return; \
        uint32_t depth = --thread->state.depth; \
        if (CHECKING && UNLIKELY(depth <= thread->saved_depth)) thread_log_frames(thread, depth - 1); \
        frame--; \
        at = frame->at; \
        registers = frame->registers; \
        AFTER_LEAVING(); \
    } while (0)

#define STEP_RETURN do { Slot result = B; LEAVE(); B = result; } while (0)
#define STEP_RETURN_VOID LEAVE()
HANDLER(RETURN) HANDLER(RETURN_VOID)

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
