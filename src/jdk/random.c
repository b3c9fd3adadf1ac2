// Policy: what the application draws from a generator that it did not seed could be anything.
//
// A draw from a small range is a choice. Any other takes a fixed value, and the verdict says so. What the JDK or a
// library draws for itself is fixed (fixed_random.h), unless the generator is one that the application made.
#include "base/files.h"
#include "base/hash.h"
#include "jdk/fixed_random.h"
#include "jdk/handed_generator.h"
#include "runtime/assumptions.h"
#include "runtime/classes/application.h"
#include "runtime/classes/mocking.h"
#include "runtime/memory/identity.h"
#include "runtime/native.h"
#include "runtime/threads/time_flow.h"

#define RANDOM "java/util/Random"
#define LOCAL "java/util/concurrent/ThreadLocalRandom"
#define SPLITTABLE "java/util/SplittableRandom"
#define SECURE "java/security/SecureRandom"
#define SHA1 "sun/security/provider/SecureRandom"
#define GENERATOR "java/util/random/RandomGenerator"

#define NEWER_UNTIL_21 "jdk/random/"
#define NEWER_SINCE_25 "jdk/internal/random/"

enum { SMALL_RANGE = 128 };

// The mark in a generator. Two that are seeded from one reading draw alike, so such draws cannot be free choices.
typedef enum {
    SEED_COPIED, // no constructor has given it its state, as in a spy
    SEED_GIVEN,
    SEED_NONE,
    SEED_MAY_BE_TIME,
    SEED_NONE_IN_LIBRARY,
    SEED_MAY_BE_TIME_IN_LIBRARY,
} Seed;

static bool is_newer(Symbol name) {
    return text_starts_with(name, NEWER_UNTIL_21) || text_starts_with(name, NEWER_SINCE_25);
}

static bool passes_draws_on(const Method *method) {
    Symbol name = method->owner->name;
    if (!method->owner->in_jdk) return method->is_hidden && vm.revision < REVISION_WATCHFUL;
    if (method->is_hidden || strstr(name, "Random") || is_newer(name) || text_starts_with(name, "java/util/stream/") ||
        strstr(name, "Spliterator") || name == SYMBOL("java/util/Collections")) {
        return true;
    }
    // One that is handed a generator, and reflection.
    return vm.revision >= REVISION_WATCHFUL &&
           (strstr(method->descriptor, "Random") || text_starts_with(name, "java/lang/reflect/") ||
            text_starts_with(name, "jdk/internal/reflect/") || text_starts_with(name, "java/lang/invoke/") ||
            text_starts_with(name, "java/util/ServiceLoader") || name == SYMBOL("java/lang/Class") ||
            name == SYMBOL("java/security/AccessController"));
}

// Only a program makes a stream of random numbers, but any thread may draw from it.
static bool is_random_stream(const Method *method) {
    return vm.revision >= REVISION_WATCHFUL && strstr(method->owner->name, "Random") &&
           strstr(method->owner->name, "Spliterator");
}

static bool is_in_library(const Frame *frame) {
    return libraries_draw_fixed_values() && !vm.enumerate_random && class_is_of_library(frame->method->owner);
}

// The frame that wants the draw. A method reference of the program's has a frame of its own, whoever calls it.
static const Frame *drawer_below(const Thread *thread, const Frame *frame) {
    while (frame > thread->frames && passes_draws_on(frame->method) && !is_random_stream(frame->method)) frame--;
    if (!is_random_stream(frame->method)) return frame;
    const Frame *user = frame;
    while (user > thread->frames && user->method->owner->in_jdk) user--;
    return is_in_library(user) ? user : frame;
}

static const Frame *drawer(const Thread *thread) { return drawer_below(thread, thread_top(thread)); }

static bool is_in_application(const Frame *frame) {
    return frame->method->owner->in_jdk ? is_random_stream(frame->method) : !is_in_library(frame);
}

static bool is_for_application(const Thread *thread) {
    return phase_is_analysis() && is_in_application(drawer(thread));
}

// A library's subclass of a generator belongs to whoever makes it.
static bool is_made_by_application(const Call *call) {
    if (!phase_is_analysis()) return false;
    const Frame *frame = drawer(call->thread);
    while (is_in_library(frame) && frame->method->name == SYMBOL("<init>") &&
           object_is_instance(argument_reference(call, 0), frame->method->owner)) {
        frame = drawer_below(call->thread, frame - 1);
    }
    return is_in_application(frame);
}

// Mockito makes a spy by calling any constructor, which copies another object's fields and skips its own code.
static bool is_made_as_copy(const Call *call) {
    const Frame *frame = drawer(call->thread);
    return frame != thread_top(call->thread) && class_is_of_mocking(frame->method->owner);
}

static bool is_secure(const Class *class) {
    while (class && class->name != SYMBOL(SECURE)) class = class->super;
    return class;
}

// Where a generator of that class has its Seed; 0 if it has no seed to give.
static uint32_t mark_offset(const Class *class) {
    static const Class *latest;
    static uint32_t offset;
    if (class == latest) return offset;
    bool takes_seed = class->name != SYMBOL(LOCAL) && !is_secure(class);
    const Field *field = takes_seed ? class_find_field(class, SYMBOL("vm$seed"), NULL) : NULL;
    latest = class;
    return offset = field ? field->offset : 0;
}

static Seed seed_of(Ref generator) {
    uint32_t offset = mark_offset(class_of(generator));
    Seed seed = offset ? (Seed)get_int(generator, offset) : SEED_GIVEN;
    return seed == SEED_COPIED && !libraries_draw_fixed_values() ? SEED_GIVEN : seed;
}

static void mark(Ref generator, Seed seed) {
    if (mark_offset(class_of(generator))) set_int(generator, mark_offset(class_of(generator)), seed);
}

// A secure generator takes no seed, so its mark only says who made it.
static uint32_t secure_mark_offset(void) { return OFFSET(RANDOM, "vm$seed"); }

static bool is_open(const Call *call) {
    Ref generator = argument_reference(call, 0);
    if (!phase_is_analysis()) return false;
    const Class *class = class_of(generator);
    Seed seed = is_secure(class) ? (Seed)get_int(generator, secure_mark_offset()) : seed_of(generator);
    if (seed == SEED_NONE) return true;
    if (class->name == SYMBOL(LOCAL) && is_in_library(drawer(call->thread))) return local_generator_may_be_handed();
    return (vm.enumerate_random || !mark_offset(class) || seed == SEED_NONE_IN_LIBRARY) &&
           is_for_application(call->thread);
}

// Of the secure generators only SHA1PRNG repeats itself, once it has been given a seed.
static bool may_repeat(Ref secure) {
    Ref provider = get_reference(secure, OFFSET(SECURE, "secureRandomSpi"));
    return vm.revision >= REVISION_WATCHFUL && provider && class_of(provider)->name == SYMBOL(SHA1) &&
           get_reference(provider, OFFSET(SHA1, "state"));
}

// A subclass may draw its bits from anywhere, and so may a wrapper.
static bool is_plain(Ref generator) {
    Symbol name = class_of(generator)->name;
    if (is_newer(name)) return vm.revision >= REVISION_WATCHFUL;
    return name == SYMBOL(RANDOM) || name == SYMBOL(LOCAL) || name == SYMBOL(SPLITTABLE) ||
           (name == SYMBOL(SECURE) && !may_repeat(generator));
}

static NativeStatus note_fixed(const Call *call, const char *cause) {
    const Frame *frame = thread_top(call->thread);
    while (frame > call->thread->frames &&
           (frame->method->owner->in_jdk || frame->method->is_hidden || class_is_of_mocking(frame->method->owner)))
        frame--;
    bool is_known = !frame->method->owner->in_jdk;
    vm_note_bound("a random value in %s%s%s was fixed, since %s",
                  is_known ? class_java_name(frame->method->owner) : "a task", is_known ? "." : "",
                  is_known ? frame->method->name : "", vm.fixes_random ? "cg.enumerate_random is off" : cause);
    return NATIVE_DECLINED;
}

static NativeStatus note_wide(const Call *call) { return note_fixed(call, "it has too many values to try"); }

static NativeStatus draw_between(Call *call, int32_t least, int32_t bound) {
    int64_t range = (int64_t)bound - least;
    int64_t most = vm.enumerate_random ? INT32_MAX : SMALL_RANGE;
    if (range < 1 || range > most || vm.fixes_random || !is_plain(argument_reference(call, 0)) || !is_open(call))
        return NATIVE_DECLINED;
    int32_t choice = action_choose(call->thread, (uint32_t)range, call->method->name);
    return choice < 0 ? NATIVE_PENDING : return_int(call, least + choice);
}

static NativeStatus draw_boolean(Call *call) { return draw_between(call, 0, 2); }
static NativeStatus draw_below(Call *call) { return draw_between(call, 0, argument_int(call, 1)); }
static NativeStatus draw_from(Call *call) { return draw_between(call, argument_int(call, 1), argument_int(call, 2)); }

static NativeStatus draw_for_library(Call *call) {
    if (!is_for_application(call->thread)) assumption_note(ASSUMES_LIBRARY_RANDOM);
    return NATIVE_DECLINED;
}

// Every other draw comes down to one of these.
static NativeStatus draw_bits(Call *call) {
    if (is_open(call)) return note_wide(call);
    if (phase_is_analysis() && !mark_offset(class_of(argument_reference(call, 0)))) return draw_for_library(call);
    Seed seed = seed_of(argument_reference(call, 0));
    if (seed == SEED_GIVEN || seed == SEED_NONE) return NATIVE_DECLINED;
    if (seed == SEED_COPIED) return note_fixed(call, "its generator is a copy, such as a spy");
    if (seed != SEED_MAY_BE_TIME && !is_for_application(call->thread)) return draw_for_library(call);
    return note_fixed(call, "its generator's seed may come from the clock or the like; "
                            "give it a literal or a static final constant, or no seed");
}

// Threads may share a library's Random. Its own state would tell the orders of their draws apart.
static NativeStatus draw_next(Call *call) {
    int32_t bits = argument_int(call, 1);
    if (seed_of(argument_reference(call, 0)) != SEED_NONE_IN_LIBRARY || is_open(call) || bits < 1 || bits > 32)
        return draw_bits(call);
    return return_int(call, (int32_t)(fixed_random_next(call->thread) >> (64 - bits)));
}

// The JDK seeds each thread from a shared counter.
static NativeStatus ask_for_local(Call *call) {
    Thread *thread = call->thread;
    if (!libraries_draw_fixed_values()) return NATIVE_DECLINED;
    const Frame *asker = drawer(thread);
    if (asker->method->owner->in_jdk) return NATIVE_DECLINED;
    if (!is_in_library(asker)) return local_generator_note_asker(thread, asker), NATIVE_DECLINED;
    Ref object = thread->state.object;
    uint32_t probe = OFFSET("java/lang/Thread", "threadLocalRandomProbe");
    if (get_int(object, probe)) return NATIVE_DECLINED;
    uint64_t seed = fixed_random_next(thread);
    set_primitive(object, OFFSET("java/lang/Thread", "threadLocalRandomSeed"), sizeof seed, seed);
    set_int(object, probe, (uint32_t)hash_word(seed) | 1U << 31);
    return NATIVE_DECLINED;
}

// Whether the JDK's provider would draw for a library, from the host's source of randomness in the end.
static bool draws_fixed_securely(const Call *call) {
    Ref generator = argument_reference(call, 0);
    if (!libraries_draw_fixed_values()) return false;
    Ref provider = get_reference(generator, OFFSET(SECURE, "secureRandomSpi"));
    if (!provider || !class_of(provider)->in_jdk) return false;
    if (may_repeat(generator) && call->method->name == SYMBOL("nextBytes")) return false;
    if (!is_open(call)) return true;
    note_wide(call);
    return false;
}

// A temporary file's name is not meant to matter, so drawing one leaves an analysis complete.
static NativeStatus draw_file_name(Call *call) {
    Ref bytes = argument_reference(call, 1);
    const Frame *frame = thread_top(call->thread);
    while (frame > call->thread->frames &&
           class_is_subtype(class_original(frame->method->owner), CLASS("java/util/Random")))
        frame--;
    Symbol caller = frame->method->owner->name;
    if (!phase_is_analysis() ||
        (caller != SYMBOL("java/nio/file/TempFileHelper") && caller != SYMBOL("java/io/File$TempDirectory"))) {
        return NATIVE_DECLINED;
    }
    uint64_t source = hash_pair('T', call->thread->state.name), draw = hash_pair(source, counter_next(source));
    for (uint32_t i = 0; i < (uint32_t)array_length(bytes); i++)
        set_primitive(bytes, ARRAY_DATA + i, 1, hash_pair(draw, i));
    return NATIVE_DONE;
}

static NativeStatus draw_secure_bytes(Call *call) {
    if (draw_file_name(call) == NATIVE_DONE) return NATIVE_DONE;
    if (!argument_reference(call, 1) || !draws_fixed_securely(call)) return NATIVE_DECLINED;
    return completed(fixed_random_fill(call->thread, argument_reference(call, 1)));
}

static NativeStatus draw_secure_seed(Call *call) {
    int32_t size = argument_int(call, 1);
    if (size < 0 || !draws_fixed_securely(call)) return NATIVE_DECLINED;
    if (!array_fits(call->thread, CLASS("[B"), size)) return NATIVE_PENDING;
    Ref bytes = primitive_array_new('B', NULL, size);
    return fixed_random_fill(call->thread, bytes) ? return_reference(call, bytes) : NATIVE_PENDING;
}

// The copy that is read back has the same state, and counts as seeded.
static NativeStatus serialise(Call *call) {
    Seed seed = seed_of(argument_reference(call, 0));
    if (seed == SEED_GIVEN) return NATIVE_DECLINED;
    if (seed >= SEED_NONE_IN_LIBRARY && !is_for_application(call->thread)) return draw_for_library(call);
    return note_fixed(call, "its generator was serialised");
}

static NativeStatus draw_statically(Call *call) {
    return is_for_application(call->thread) ? note_wide(call) : draw_for_library(call);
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
    int32_t choice = action_choose(call->thread, COUNT_OF(samples[0].values), call->method->name);
    if (choice < 0) return NATIVE_PENDING;
    vm_note_bound("only three values of Random.%s() were tried", call->method->name);
    size_t kind = 0;
    while (samples[kind].type != *descriptor_result(call->method->descriptor)) kind++;
    return return_long(call, (int64_t)samples[kind].values[choice]);
}

// The JDK's own seed comes from a shared counter, which would tell states apart by who constructed first.
static NativeStatus construct_unseeded(Call *call) {
    Ref generator = argument_reference(call, 0);
    if (!mark_offset(class_of(generator)) || is_made_as_copy(call)) return NATIVE_DECLINED;
    bool is_own = is_made_by_application(call);
    if (!is_own && !libraries_draw_fixed_values()) return draw_for_library(call);
    if (class_of(generator)->in_jdk && !is_plain(generator)) return draw_for_library(call);
    mark(generator, is_own ? SEED_NONE : SEED_NONE_IN_LIBRARY);
    call->arguments[1] = is_own ? identity_hash(generator) : fixed_random_next(call->thread);
    return call_instead(call, class_declared_method(call->method->owner, SYMBOL("<init>"), SYMBOL("(J)V")));
}

static NativeStatus note_own_state(Call *call) {
    Ref generator = argument_reference(call, 0);
    uint32_t offset = mark_offset(class_of(generator));
    if (offset && get_int(generator, offset) == SEED_COPIED) mark(generator, SEED_GIVEN);
    return NATIVE_DECLINED;
}

// The time is no seed. A generator's own code only passes on a seed that was judged before.
static NativeStatus construct_seeded(Call *call) {
    Ref generator = argument_reference(call, 0);
    const Frame *caller = thread_top(call->thread);
    bool is_own_code = class_original(caller->method->owner) == call->method->owner && !caller->method->is_stub;
    if (is_made_as_copy(call)) return NATIVE_DECLINED;
    note_own_state(call);
    Seed seed = seed_of(generator);
    if (!phase_is_analysis() || is_own_code || seed == SEED_NONE || seed == SEED_NONE_IN_LIBRARY)
        return NATIVE_DECLINED;
    bool is_own = is_made_by_application(call);
    if (is_secure(class_of(generator)) && is_own && libraries_draw_fixed_values())
        set_int(generator, secure_mark_offset(), SEED_NONE);
    if (!is_own && !is_in_library(drawer(call->thread))) return NATIVE_DECLINED;
    if (time_is_passed(caller))
        mark(generator, is_own ? SEED_NONE : SEED_NONE_IN_LIBRARY);
    else if (time_may_be_passed(caller))
        mark(generator, is_own ? SEED_MAY_BE_TIME : SEED_MAY_BE_TIME_IN_LIBRARY);
    return NATIVE_DECLINED;
}

static NativeStatus set_seed(Call *call) {
    for (uint32_t i = 0; i < call->thread->state.depth; i++) {
        const Method *method = call->thread->frames[i].method;
        if (class_original(method->owner) == call->method->owner && method->name == SYMBOL("<init>"))
            return NATIVE_DECLINED;
    }
    if (phase_is_analysis()) mark(argument_reference(call, 0), SEED_GIVEN);
    return construct_seeded(call);
}

// The generators of java.util.random, which RandomGenerator.of and getDefault make.
#define NEWER_IN(package, name, set)                                     \
    {package name, "<init>()", construct_unseeded, .releases = (set)},   \
        {package name, "<init>", construct_seeded, .releases = (set)}, { \
        package name, "nextLong()", draw_bits, .releases = (set)         \
    }
#define NEWER(name) NEWER_IN(NEWER_UNTIL_21, name, UNTIL_21), NEWER_IN(NEWER_SINCE_25, name, JDK_25)
#define ALSO_DRAWS(name, signature)                                      \
    {NEWER_UNTIL_21 name, signature, draw_bits, .releases = UNTIL_21}, { \
        NEWER_SINCE_25 name, signature, draw_bits, .releases = JDK_25    \
    }

const NativeEntry random_natives[] = {
    {RANDOM, "<init>()", construct_unseeded},
    {RANDOM, "<init>(J)", construct_seeded},
    {RANDOM, "setSeed", set_seed},
    {RANDOM, "writeObject", serialise},
    {RANDOM, "readObject", note_own_state},
    {RANDOM, "nextBoolean", draw_boolean},
    {RANDOM, "nextInt(I)", draw_below},
    {RANDOM, "nextInt()", draw_sample},
    {RANDOM, "nextLong()", draw_sample},
    {RANDOM, "nextFloat()", draw_sample},
    {RANDOM, "nextDouble()", draw_sample},
    {RANDOM, "next(", draw_next},
    {LOCAL, "current", ask_for_local},
    {LOCAL, "nextBoolean", draw_boolean},
    {LOCAL, "nextInt(I)", draw_below},
    {LOCAL, "nextInt(II)", draw_from},
    {LOCAL, "nextSeed", draw_bits},
    {LOCAL, "nextSecondarySeed", draw_for_library},
    {LOCAL, "localInit", draw_for_library},
    {SPLITTABLE, "<init>()", construct_unseeded},
    {SPLITTABLE, "<init>(J)", construct_seeded},
    {SPLITTABLE, "<init>(JJ)", note_own_state},
    {SPLITTABLE, "nextSeed", draw_bits},
    {GENERATOR, "nextBoolean", draw_boolean},
    {GENERATOR, "nextInt(I)", draw_below},
    {GENERATOR, "nextInt(II)", draw_from},
    NEWER("L32X64MixRandom"),
    NEWER("L64X128MixRandom"),
    NEWER("L64X128StarStarRandom"),
    NEWER("L64X256MixRandom"),
    NEWER("L64X1024MixRandom"),
    NEWER("L128X128MixRandom"),
    NEWER("L128X256MixRandom"),
    NEWER("L128X1024MixRandom"),
    NEWER("Xoroshiro128PlusPlus"),
    NEWER("Xoshiro256PlusPlus"),
    ALSO_DRAWS("L32X64MixRandom", "nextInt()"),
    ALSO_DRAWS("Xoroshiro128PlusPlus", "copy"),
    ALSO_DRAWS("Xoshiro256PlusPlus", "copy"),
    {SECURE, "nextBytes([B)", draw_secure_bytes},
    {SECURE, "generateSeed", draw_secure_seed},
    {"java/util/UUID", "randomUUID", fixed_random_uuid},
    {SHA1, "engineNextBytes", draw_statically},
    {"java/lang/Math", "random", draw_statically},
    {"java/lang/StrictMath", "random", draw_statically},
    {"java/util/Collections", "shuffle(Ljava/util/List;)", .redirect = "java/util/VmRandom.shuffle"},
    {0},
};
