// Watches for the ways in which the world outside reaches a run. In doubt a run is unsteady, which only costs a test.
#include "explore/junit/steadiness.h"

#include "base/files.h"
#include "explore/execute.h"
#include "explore/sinks/sinks.h"
#include "runtime/assumptions.h"

#define UTIL "java/util/"

static const char HASHES[] = "identity hashes", RANDOMNESS[] = "randomness", SURROUNDINGS[] = "the surroundings",
                  EFFECTS[] = "effects outside the program", LAST_BIT[] = "the last bit of a function of Math";

// Each of `methods` is a prefix. HotSpot's own code for Math's functions may differ from the JDK's in the last bit.
static const struct {
    const char *class_name, *methods, *doubt;
} TELLTALES[] = {
    {"java/lang/Runtime", "exit halt addShutdownHook", EFFECTS},
    {"java/lang/Runtime", "totalMemory maxMemory version", SURROUNDINGS},
    {"java/lang/System", "exit setProper clearProperty setOut setErr setIn setSecurityManager", EFFECTS},
    {"java/lang/System", "getenv getProperties", SURROUNDINGS},
    {"java/lang/ProcessHandle", "current", SURROUNDINGS},
    {"java/lang/Thread", "getName getId threadId toString getStackTrace", SURROUNDINGS},
    {"java/lang/Throwable", "getStackTrace", SURROUNDINGS},
    {"java/lang/Enum", "hashCode", HASHES},
    {"java/lang/Math", "sin cos tan exp log pow cbrt", LAST_BIT},
    {"java/io/File", "delete mkdir renameTo create set", EFFECTS},
    {"java/io/File", "getAbsolute getCanonical lastModified list", SURROUNDINGS},
    {"java/io/FileOutputStream", "<init>", EFFECTS},
    {"java/io/RandomAccessFile", "write setLength", EFFECTS},
    {"java/nio/file/Files", "newOutputStream newBufferedWriter write create delete move copy set", EFFECTS},
    {"java/nio/file/Files", "list walk newDirectoryStream getLastModifiedTime", SURROUNDINGS},
    {"sun/nio/fs/UnixPath", "toAbsolutePath toRealPath", SURROUNDINGS},
    {"sun/nio/ch/FileChannelImpl", "write truncate", EFFECTS},
    {"java/net/InetAddress", "getAllByName getLocalHost", EFFECTS},
    {"java/net/Socket", "connect", EFFECTS},
    {"java/net/ServerSocket", "bind", EFFECTS},
    {UTIL "Locale", "setDefault", EFFECTS},
    {UTIL "TimeZone", "setDefault", EFFECTS},
    {UTIL "TimeZone", "getDefault", SURROUNDINGS},
};

// What these do for themselves does not show.
static const char PLUMBING[] = "java/lang/invoke/ java/lang/reflect/ java/lang/Class java/lang/Module java/security/ "
                               "java/util/ResourceBundle java/util/ServiceLoader jdk/internal/loader/ "
                               "jdk/internal/module/ jdk/internal/reflect/ sun/reflect/ sun/security/action/ sun/util/";

// Their lookups work with any hashes. Only their order depends on them, and that of the second kind on a random salt.
static const char TABLES[] = UTIL "HashMap " UTIL "Hashtable " UTIL "IdentityHashMap " UTIL "WeakHashMap " UTIL
                                  "concurrent/ConcurrentHashMap " UTIL "ImmutableCollections";
static const char SALTED_TABLES[] = UTIL "ImmutableCollections$Set " UTIL "ImmutableCollections$Map";
static const char TRAVERSALS[] = "iterator spliterator forEach toArray keysToArray valuesToArray replaceAll toString "
                                 "keys elements reduce search";

static const char *doubt;
static bool has_identity_keys, has_assumed_random;

static bool begins_with_one(const char *text, const char *prefixes) {
    for (size_t length; *prefixes; prefixes += length + (prefixes[length] == ' ')) {
        length = strcspn(prefixes, " ");
        if (strncmp(text, prefixes, length) == 0) return true;
    }
    return false;
}

// The driver of --method goes through a set in any order, since its assertion has none.
static bool is_for_program(const Thread *thread) {
    const Frame *frame = thread_top(thread);
    for (; frame > thread->frames && frame->method->owner->in_jdk; frame--) {
        const Method *method = frame->method;
        if (text_starts_with(method->owner->name, "cupper/")) return frame[-1].method->name != SYMBOL("unordered");
        if (method->name == SYMBOL("<clinit>") || begins_with_one(method->owner->name, PLUMBING)) return false;
    }
    return !frame->method->owner->in_jdk;
}

static void note_identity_hash(const Thread *thread) {
    const Frame *asker = thread_top(thread);
    while (asker > thread->frames && !begins_with_one(asker->method->owner->name, TABLES) &&
           text_starts_with(asker->method->name, "hash"))
        asker--;
    if (begins_with_one(asker->method->owner->name, TABLES))
        has_identity_keys = true;
    else
        doubt = HASHES;
}

static const char *doubt_of_entering(const Method *method) {
    Symbol owner = method->owner->name;
    for (size_t i = 0; i < COUNT_OF(TELLTALES); i++)
        if (strcmp(owner, TELLTALES[i].class_name) == 0 && begins_with_one(method->name, TELLTALES[i].methods))
            return TELLTALES[i].doubt;
    if (!begins_with_one(owner, TABLES) || !begins_with_one(method->name, TRAVERSALS)) return NULL;
    if (begins_with_one(owner, SALTED_TABLES)) return RANDOMNESS;
    return has_identity_keys && !text_starts_with(owner, UTIL "ImmutableCollections") ? HASHES : NULL;
}

void steadiness_begin(void) {
    doubt = NULL;
    has_identity_keys = has_assumed_random = false;
    shadow_unrepeatable = (Unrepeatable){0};
    assumptions_open();
}

static bool is_within(const Thread *thread, Symbol method) {
    for (uint32_t i = 0; i < thread->state.depth; i++)
        if (thread->frames[i].method->name == method) return true;
    return false;
}

// A constant such as Math.log(2) would otherwise cost every test of its class.
static void note_entry(const Thread *thread, const Method *method) {
    const char *found = method->owner->in_jdk ? doubt_of_entering(method) : NULL;
    if (!found || !is_for_program(thread) || (found == LAST_BIT && is_within(thread, SYMBOL("<clinit>")))) return;
    if (method->name == SYMBOL("hashCode"))
        note_identity_hash(thread);
    else
        doubt = found;
}

// A virtual call's site remembers only the method of its last receiver.
static const Method *callee_of(const Frame *frame) {
    const Instruction *at = frame->at;
    if (at->op == OP_CALL_STATIC || at->op == OP_CALL_DIRECT) return handle_target(at->x);
    Ref receiver = at->op == OP_CALL_VIRTUAL ? (Ref)frame->registers[at->a] : 0;
    return receiver ? class_select_method(class_of(receiver), frame->method->owner->resolved[at->c]) : NULL;
}

// A method that the machine has a native for gets no frame, so it is seen only where it is called.
void steadiness_watch(const Thread *thread) {
    const Frame *top = thread_top(thread);
    if (shadow_unrepeatable.newest_hashed && is_for_program(thread)) note_identity_hash(thread);
    shadow_unrepeatable.newest_hashed = 0;
    if (!has_assumed_random && assumptions_noted() & 1U << ASSUMES_LIBRARY_RANDOM) {
        has_assumed_random = true;
        if (!is_within(thread, SYMBOL("unordered"))) doubt = RANDOMNESS;
    }
    if (!doubt && top->at == top->method->code->instructions) note_entry(thread, top->method);
    const Method *callee = callee_of(top);
    if (!doubt && callee && (callee->native || !callee->is_bound)) note_entry(thread, callee);
}

const char *steadiness_doubt(void) {
    uint32_t assumed = assumptions_noted();
    if (vm.state.has_spawned) return "a schedule";
    if (sinks_were_risked(&(FindingKind){0})) return EFFECTS;
    if (vm.state.time_was_shown) return "the time";
    if (path.at.choices || *vm.incomplete.text) return RANDOMNESS;
    if (assumed & (1U << ASSUMES_PROCESSORS | 1U << ASSUMES_CLOSED_NETWORK) || path.at.deep.method) return SURROUNDINGS;
    return doubt;
}
