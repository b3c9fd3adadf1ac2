// Policy: what the application draws from a generator that it did not seed could be anything.
//
// A draw from a small range is a choice. Any other takes a fixed value, and the verdict says so. Generators that the
// JDK keeps for itself, to spread hashes or to balance lists, just have fixed seeds.
#include "base/files.h"
#include "runtime/identity.h"
#include "runtime/native.h"

#define RANDOM "java/util/Random"
#define LOCAL "java/util/concurrent/ThreadLocalRandom"
#define SPLITTABLE "java/util/SplittableRandom"
#define SECURE "java/security/SecureRandom"
#define GENERATOR "java/util/random/RandomGenerator"

enum { SMALL_RANGE = 128 };

static bool passes_draws_on(const Method *method) {
    Symbol name = method->owner->name;
    return method->is_hidden ||
           (method->owner->in_jdk && (strstr(name, "Random") || text_starts_with(name, "java/util/stream/") ||
                                      strstr(name, "Spliterator") || name == SYMBOL("java/util/Collections")));
}

static bool is_for_application(const Thread *thread) {
    const Frame *frame = thread_top(thread);
    while (frame > thread->frames && passes_draws_on(frame->method)) frame--;
    return vm.analysing && !frame->method->owner->in_jdk;
}

// Of the mark that the application left the generator unseeded; 0 for a generator that has no seed to give.
static uint32_t mark_offset(Ref generator) {
    const Class *class = class_of(generator);
    if (class->name == SYMBOL(SPLITTABLE)) return OFFSET(SPLITTABLE, "vm$unseeded");
    return class->name == SYMBOL(LOCAL) || class->name == SYMBOL(SECURE) ? 0 : OFFSET(RANDOM, "vm$unseeded");
}

static bool is_open(const Call *call) {
    Ref generator = argument_reference(call, 0);
    if (!vm.analysing) return false;
    if (mark_offset(generator) && get_int(generator, mark_offset(generator))) return true;
    return (vm.enumerate_random || !mark_offset(generator)) && is_for_application(call->thread);
}

// A subclass may draw its bits from anywhere.
static bool is_plain(Ref generator) {
    Symbol name = class_of(generator)->name;
    return name == SYMBOL(RANDOM) || name == SYMBOL(LOCAL) || name == SYMBOL(SPLITTABLE) || name == SYMBOL(SECURE);
}

static NativeStatus note_fixed(const Call *call) {
    const Frame *frame = thread_top(call->thread);
    while (frame > call->thread->frames && frame->method->owner->in_jdk) frame--;
    vm_note_incomplete("a random value in %s.%s was fixed, %s", class_java_name(frame->method->owner),
                       frame->method->name,
                       vm.fixes_random ? "since cg.enumerate_random is off" : "since it has too many values to try");
    return NATIVE_DECLINED;
}

static NativeStatus draw_between(Call *call, int32_t least, int32_t bound) {
    int64_t range = (int64_t)bound - least;
    int64_t most = vm.enumerate_random ? INT32_MAX : SMALL_RANGE;
    if (range < 1 || range > most || vm.fixes_random || !is_plain(argument_reference(call, 0)) || !is_open(call))
        return NATIVE_DECLINED;
    int32_t choice = schedule_choose(call->thread, (uint32_t)range, call->method->name);
    return choice < 0 ? NATIVE_PENDING : return_int(call, least + choice);
}

static NativeStatus draw_boolean(Call *call) { return draw_between(call, 0, 2); }
static NativeStatus draw_below(Call *call) { return draw_between(call, 0, argument_int(call, 1)); }
static NativeStatus draw_from(Call *call) { return draw_between(call, argument_int(call, 1), argument_int(call, 2)); }

// Every other draw comes down to one of these.
static NativeStatus draw_bits(Call *call) { return is_open(call) ? note_fixed(call) : NATIVE_DECLINED; }

static NativeStatus draw_statically(Call *call) {
    return is_for_application(call->thread) ? note_fixed(call) : NATIVE_DECLINED;
}

// Under cg.enumerate_random, JPF tries the extremes and one value between.
static NativeStatus draw_sample(Call *call) {
    static const struct {
        char type;
        Slot values[3];
    } samples[] = {
        {'I', {0x80000000, 0, INT32_MAX}},
        {'J', {(Slot)INT64_MIN, 0, INT64_MAX}},
        {'F', {0, 0x3f000000, 0x3f7fffff}}, // 0, a half, and just below 1
        {'D', {0, 0x3fe0000000000000, 0x3fefffffffffffff}},
    };
    // The JDK's own code draws again until it likes the value.
    if (!vm.enumerate_random || thread_top(call->thread)->method->owner->in_jdk) return NATIVE_DECLINED;
    if (!is_plain(argument_reference(call, 0))) return NATIVE_DECLINED;
    int32_t choice = schedule_choose(call->thread, COUNT_OF(samples[0].values), call->method->name);
    if (choice < 0) return NATIVE_PENDING;
    vm_note_incomplete("only three values of Random.%s() were tried", call->method->name);
    size_t kind = 0;
    while (samples[kind].type != *descriptor_result(call->method->descriptor)) kind++;
    return return_long(call, (int64_t)samples[kind].values[choice]);
}

// The JDK's own seed comes from a shared counter, which would tell states apart by who constructed first.
static NativeStatus construct_unseeded(Call *call) {
    Ref generator = argument_reference(call, 0);
    if (!is_for_application(call->thread) || !mark_offset(generator)) return NATIVE_DECLINED;
    set_int(generator, mark_offset(generator), true);
    call->arguments[1] = identity_hash(generator);
    return call_instead(call, class_declared_method(call->method->owner, SYMBOL("<init>"), SYMBOL("(J)V")));
}

static bool follows_clock_reading(const Frame *frame) {
    if (frame->at == frame->method->code->instructions || frame->at[-1].op != OP_CALL_STATIC) return false;
    const Method *called = handle_target(frame->at[-1].x);
    return called->owner == CLASS("java/lang/System") && *descriptor_result(called->descriptor) == 'J';
}

// The time is no seed.
static NativeStatus construct_seeded(Call *call) {
    Ref generator = argument_reference(call, 0);
    if (is_for_application(call->thread) && mark_offset(generator) && follows_clock_reading(thread_top(call->thread)))
        set_int(generator, mark_offset(generator), true);
    return NATIVE_DECLINED;
}

static NativeStatus set_seed(Call *call) {
    Ref generator = argument_reference(call, 0);
    for (uint32_t i = 0; i < call->thread->state.depth; i++) {
        const Method *method = call->thread->frames[i].method;
        if (method->owner == call->method->owner && method->name == SYMBOL("<init>")) return NATIVE_DECLINED;
    }
    if (vm.analysing && mark_offset(generator)) set_int(generator, mark_offset(generator), false);
    return construct_seeded(call);
}

const NativeEntry random_natives[] = {
    {RANDOM, "<init>()", construct_unseeded},
    {RANDOM, "<init>(J)", construct_seeded},
    {RANDOM, "setSeed", set_seed},
    {RANDOM, "nextBoolean", draw_boolean},
    {RANDOM, "nextInt(I)", draw_below},
    {RANDOM, "nextInt()", draw_sample},
    {RANDOM, "nextLong()", draw_sample},
    {RANDOM, "nextFloat()", draw_sample},
    {RANDOM, "nextDouble()", draw_sample},
    {RANDOM, "next(", draw_bits},
    {LOCAL, "nextBoolean", draw_boolean},
    {LOCAL, "nextInt(I)", draw_below},
    {LOCAL, "nextInt(II)", draw_from},
    {LOCAL, "nextSeed", draw_bits},
    {SPLITTABLE, "<init>()", construct_unseeded},
    {SPLITTABLE, "<init>(J)", construct_seeded},
    {SPLITTABLE, "nextSeed", draw_bits},
    {GENERATOR, "nextBoolean", draw_boolean},
    {GENERATOR, "nextInt(I)", draw_below},
    {GENERATOR, "nextInt(II)", draw_from},
    {GENERATOR "Factory", "create()", draw_statically},
    {"java/lang/Math", "random", draw_statically},
    {"java/lang/StrictMath", "random", draw_statically},
    {"java/util/Collections", "shuffle(Ljava/util/List;)", .redirect = "java/util/VmRandom.shuffle"},
    {0},
};
