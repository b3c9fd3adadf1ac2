#include "jdk/management/glimpses.h"

#include "base/files.h"
#include "base/map.h"
#include "jdk/callers.h"
#include "jdk/lang/thread.h"
#include "jdk/management/beans.h"
#include "runtime/assumptions.h"
#include "runtime/classes/application.h"
#include "runtime/threads/history.h"

#define INFO "java/lang/management/ThreadInfo"
#define ELEMENT "java/lang/StackTraceElement"
#define STRING "java/lang/String"
#define BUILDER "java/lang/AbstractStringBuilder"

// In place of the object's origin, which any number of objects may share.
enum { GLIMPSE_OF_WAITING = 0x676c6977, GLIMPSE_OF_RUNNING = 0x676c6972 };

void glimpse_mark(Ref object, const Thread *subject) {
    if (!phase_backtracks() || subject == vm.current) return;
    header_of(object)->origin = subject->state.has_attempted ? GLIMPSE_OF_WAITING : GLIMPSE_OF_RUNNING;
}

static bool is_of_running(Ref glimpse) { return header_of(glimpse)->origin == GLIMPSE_OF_RUNNING; }

static bool is_glimpse(Ref object) {
    return object && (header_of(object)->origin == GLIMPSE_OF_WAITING || is_of_running(object));
}

static bool relays(const Method *method) {
    Symbol owner = method->owner->name;
    bool prints = owner == SYMBOL(INFO) || owner == SYMBOL("java/lang/Throwable") ||
                  (owner == SYMBOL(ELEMENT) && method->name == SYMBOL("toString"));
    return !prints;
}

// JUnit trims the stacks of the failures that it reports. A thread of a pool may have no frame of the program's.
static bool program_reads(const Call *call) {
    const Frame *reader = frame_behind(call->thread, relays);
    return class_is_of_program(reader->method->owner) || reader == call->thread->frames;
}

// `part` is what has been read of a running thread, or NULL if the facts are enough.
static void note_reading(const char *part) {
    if (action_learn_fact(FACTS_OF_STATUS) && part)
        vm_note_incomplete("the program examines a running thread's %s", part);
}

static NativeStatus read_part(Call *call, Ref object, const char *part) {
    if (!is_glimpse(object) || !program_reads(call)) return NATIVE_DECLINED;
    note_reading(is_of_running(object) ? part : NULL);
    return require_facts(FACTS_OF_STATUS) ? NATIVE_DECLINED : NATIVE_PENDING;
}

static NativeStatus read_state(Call *call) { return read_part(call, argument_reference(call, 0), NULL); }
static NativeStatus read_locks(Call *call) { return read_part(call, argument_reference(call, 0), "locks"); }
static NativeStatus read_frame(Call *call) { return read_part(call, argument_reference(call, 0), "stack"); }

static NativeStatus compare_frames(Call *call) {
    NativeStatus status = read_frame(call);
    return status == NATIVE_DECLINED ? read_part(call, argument_reference(call, 1), "stack") : status;
}

static NativeStatus read_count(Call *call) {
    (void)call;
    return require_facts(FACTS_OF_STATUS | FACTS_OF_WAIT_COUNTS) ? NATIVE_DECLINED : NATIVE_PENDING;
}

// A piece of the text of each glimpse that this process has printed, on any path. A piece too many can only make the
// search more careful.
typedef struct {
    Symbol text;
    bool is_of_running;
} Piece;

static VECTOR(Piece) pieces;

extern const NativeEntry glimpse_natives[];

static void note_piece(Ref glimpse, Symbol text) {
    static Map known[2];
    assumption_note(ASSUMES_UNREAD_DUMPS);
    if (!pieces.count) natives_wake(glimpse_natives);
    if (!(*map_slot(&known[is_of_running(glimpse)], handle_of(text)))++)
        VECTOR_PUSH(pieces, (Piece){text, is_of_running(glimpse)});
}

static NativeStatus print_frame(Call *call) {
    Ref element = argument_reference(call, 0);
    if (!is_glimpse(element)) return NATIVE_DECLINED;
    note_piece(element,
               symbol_format("%s.%s(", string_to_symbol(get_reference(element, OFFSET(ELEMENT, "declaringClass"))),
                             string_to_symbol(get_reference(element, OFFSET(ELEMENT, "methodName")))));
    return NATIVE_DECLINED;
}

static NativeStatus print_info(Call *call) {
    Ref info = argument_reference(call, 0);
    if (is_glimpse(info))
        note_piece(info, symbol_format(" Id=%lld ", (long long)get_long(info, OFFSET(INFO, "threadId"))));
    return NATIVE_DECLINED;
}

// A stream or a collection may run a pattern's predicate for its caller.
static bool works_on_text(const Method *method) {
    Symbol owner = method->owner->name;
    return text_starts_with(owner, "java/lang/String") ||
           (text_starts_with(owner, "java/util/") && !text_starts_with(owner, "java/util/logging/"));
}

static const Class *text_reader(const Call *call) { return frame_behind(call->thread, works_on_text)->method->owner; }

// Frees the text.
static void find_pieces(char *text) {
    VECTOR_EACH (piece, pieces) {
        if (strstr(text, piece->text)) note_reading(piece->is_of_running ? "stack" : NULL);
    }
    free(text);
}

static NativeStatus search_text(Call *call, Ref string) {
    if (object_is_instance(string, CLASS(STRING)) && !text_reader(call)->in_jdk) find_pieces(string_to_text(string));
    return NATIVE_DECLINED;
}

// What comes of it may hold no whole piece, so a search of that would go unseen. Loggers do this only to print.
static NativeStatus reshape(Call *call) {
    if (class_is_of_application(text_reader(call))) find_pieces(string_to_text(argument_reference(call, 0)));
    return NATIVE_DECLINED;
}

static NativeStatus search_builder(Call *call) {
    if (text_reader(call)->in_jdk) return NATIVE_DECLINED;
    Ref builder = argument_reference(call, 0), bytes = get_reference(builder, OFFSET(BUILDER, "value"));
    uint32_t count = get_int(builder, OFFSET(BUILDER, "count")), shift = get_byte(builder, OFFSET(BUILDER, "coder"));
    char *text = allocate(count + 1);
    // The low byte of each character is enough to find a piece in ASCII.
    for (uint32_t i = 0; i < count && i << shift < (uint32_t)array_length(bytes); i++) {
        uint8_t low = get_byte(bytes, ARRAY_DATA + (i << shift));
        text[i] = (char)(low ? low : ' ');
    }
    find_pieces(text);
    return NATIVE_DECLINED;
}

static NativeStatus search_receiver(Call *call) { return search_text(call, argument_reference(call, 0)); }
static NativeStatus search_argument(Call *call) { return search_text(call, argument_reference(call, 1)); }

const NativeEntry glimpse_natives[] = {
    {INFO, "getThreadState", read_state},
    {INFO, "getLockName", read_state},
    {INFO, "getLockInfo", read_state},
    {INFO, "getLockOwnerId", read_state},
    {INFO, "getLockOwnerName", read_state},
    {INFO, "getLockedMonitors", read_locks},
    {INFO, "getLockedSynchronizers", read_locks},
    {INFO, "getBlockedCount", read_count},
    {INFO, "getWaitedCount", read_count},
    {INFO, "toString", print_info},
    {ELEMENT, "getClassName", read_frame},
    {ELEMENT, "getMethodName", read_frame},
    {ELEMENT, "getFileName", read_frame},
    {ELEMENT, "getLineNumber", read_frame},
    {ELEMENT, "getModuleName", read_frame},
    {ELEMENT, "getClassLoaderName", read_frame},
    {ELEMENT, "isNativeMethod", read_frame},
    {ELEMENT, "hashCode", read_frame},
    {ELEMENT, "equals", compare_frames},
    {ELEMENT, "toString", print_frame},
    {STRING, "contains", search_receiver, .is_dormant = true},
    {STRING, "indexOf(Ljava/lang/String;", search_receiver, .is_dormant = true},
    {STRING, "lastIndexOf(Ljava/lang/String;", search_receiver, .is_dormant = true},
    {STRING, "startsWith(Ljava/lang/String;", search_receiver, .is_dormant = true},
    {STRING, "endsWith", search_receiver, .is_dormant = true},
    {STRING, "regionMatches", search_receiver, .is_dormant = true},
    {STRING, "substring", reshape, .is_dormant = true},
    {STRING, "split", reshape, .is_dormant = true},
    {STRING, "replace", reshape, .is_dormant = true},
    {STRING, "toLowerCase", reshape, .is_dormant = true},
    {STRING, "toUpperCase", reshape, .is_dormant = true},
    {"java/lang/StringBuilder", "indexOf", search_builder, .is_dormant = true},
    {"java/lang/StringBuilder", "lastIndexOf", search_builder, .is_dormant = true},
    {"java/lang/StringBuffer", "indexOf", search_builder, .is_dormant = true},
    {"java/lang/StringBuffer", "lastIndexOf", search_builder, .is_dormant = true},
    {"java/util/regex/Pattern", "matcher", search_argument, .is_dormant = true},
    {0},
};
