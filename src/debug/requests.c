#include "debug/requests.h"

#include "base/hash.h"
#include "base/shared_memory.h"
#include "base/text.h"
#include "code/bytecodes.h"
#include "debug/frames.h"
#include "debug/object_ids.h"
#include "debug/stepping.h"
#include "debug/values.h"
#include "jdk/lang/thread.h"
#include "runtime/native.h"

enum { MOST_REQUESTS = 1 << 16, MOST_FILTERS = 1 << 16, LONGEST_PATTERN = 512, BREAKPOINT_BUCKETS = 1 << 12 };

typedef enum {
    FILTER_COUNT = 1,
    FILTER_THREAD = 3,
    FILTER_CLASS,
    FILTER_CLASS_MATCH,
    FILTER_CLASS_EXCLUDE,
    FILTER_LOCATION,
    FILTER_EXCEPTION,
    FILTER_FIELD,
    FILTER_STEP,
    FILTER_INSTANCE,
    FILTER_SOURCE_NAME,
    FILTER_PLATFORM_THREADS,
} FilterKind;

// It holds ids and no pointers, since the processes load classes apart.
typedef struct {
    FilterKind kind;
    int32_t count;
    uint64_t id;
    bool wants_caught, wants_uncaught;
    char pattern[LONGEST_PATTERN];
} Filter;

typedef struct {
    int32_t id;
    JdwpEventKind kind;
    SuspendPolicy policy;
    uint32_t first_filter, filter_count;
    // What the event is about holds before any filter counts it, wherever the debugger has put that in the list.
    uint64_t member; // the method of a location, or a field; or 0
    int32_t position;
    bool has_step, has_expired;
    Stepping step;
} EventRequest;

static struct {
    int32_t last_id;
    uint32_t count, filter_count;
    uint32_t of_kind[EVENT_KIND_LIMIT], steps[MAX_THREADS], breakpoints[BREAKPOINT_BUCKETS];
    EventRequest items[MOST_REQUESTS];
    Filter filters[MOST_FILTERS];
} * table;

void requests_open(void) { table = reserve_shared_pages(sizeof *table); }

static uint32_t *breakpoints_like(uint64_t method) {
    return &table->breakpoints[hash_word(method) % BREAKPOINT_BUCKETS];
}

static void tally(const EventRequest *request, int change) {
    table->of_kind[request->kind] += (uint32_t)change;
    if (request->kind == ON_STEP) table->steps[request->step.thread] += (uint32_t)change;
    if (request->kind == ON_BREAKPOINT) *breakpoints_like(request->member) += (uint32_t)change;
}

static void remove_expired(void) {
    uint32_t count = table->count;
    table->count = table->filter_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        EventRequest request = table->items[i];
        if (request.has_expired) {
            tally(&request, -1);
            continue;
        }
        if (request.first_filter != table->filter_count) {
            memmove(&table->filters[table->filter_count], &table->filters[request.first_filter],
                    request.filter_count * sizeof(Filter));
        }
        request.first_filter = table->filter_count;
        table->filter_count += request.filter_count;
        table->items[table->count++] = request;
    }
}

static void take_location(Query *query, EventRequest *request) {
    take_byte(query);
    const Method *method = take_method(query);
    const Bytecode *code = method->member->code;
    uint64_t wanted = take_number(query, sizeof wanted);
    if (!code || wanted >= code->length) query_refuse(query, JDWP_INVALID_LOCATION);
    request->member = method_id(method);
    request->position = (int32_t)wanted;
}

static void take_step(Query *query, EventRequest *request) {
    const Thread *thread = take_thread(query);
    uint32_t size = (uint32_t)take_int(query), direction = (uint32_t)take_int(query);
    if (size > STEP_LINE || direction > STEP_OUT || request->kind != ON_STEP)
        query_refuse(query, JDWP_ILLEGAL_ARGUMENT);
    request->has_step = true;
    request->step = (Stepping){thread->index, (StepSize)size, (StepDepth)direction};
    stepping_start(&request->step, thread);
}

static void take_filter(Query *query, EventRequest *request, Filter *filter) {
    *filter = (Filter){take_byte(query)};
    switch (filter->kind) {
    case FILTER_COUNT:
        filter->count = take_int(query);
        if (filter->count <= 0) query_refuse(query, JDWP_INVALID_COUNT);
        break;
    // The object need not be born yet, if the debugger has gone back in time.
    case FILTER_THREAD:
    case FILTER_INSTANCE: filter->id = take_id(query); break;
    case FILTER_CLASS: filter->id = class_id(take_class(query)); break;
    case FILTER_CLASS_MATCH:
    case FILTER_CLASS_EXCLUDE: {
        const char *pattern = take_text(query);
        if (strlen(pattern) >= LONGEST_PATTERN) query_refuse(query, JDWP_INVALID_STRING);
        memcpy(filter->pattern, pattern, strlen(pattern));
        break;
    }
    case FILTER_LOCATION: take_location(query, request); break;
    case FILTER_EXCEPTION:
        filter->id = take_id(query);
        filter->wants_caught = take_byte(query);
        filter->wants_uncaught = take_byte(query);
        if (request->kind != ON_EXCEPTION) query_refuse(query, JDWP_ILLEGAL_ARGUMENT);
        if (filter->id && !class_with_id(filter->id)) query_refuse(query, JDWP_INVALID_CLASS);
        break;
    case FILTER_FIELD:
        take_class(query);
        request->member = field_id(take_field(query));
        break;
    case FILTER_STEP: take_step(query, request); break;
    case FILTER_PLATFORM_THREADS: break;
    case FILTER_SOURCE_NAME: query_refuse(query, JDWP_NOT_IMPLEMENTED);
    default: query_refuse(query, JDWP_ILLEGAL_ARGUMENT);
    }
}

static JdwpEventKind take_kind(Query *query) {
    JdwpEventKind kind = take_byte(query);
    switch (kind) {
    case ON_STEP:
    case ON_BREAKPOINT:
    case ON_EXCEPTION:
    case ON_THREAD_START ... ON_CLASS_UNLOAD:
    case ON_FIELD_ACCESS ... ON_FIELD_MODIFICATION:
    case ON_METHOD_ENTRY ... ON_METHOD_EXIT_WITH_VALUE:
    case ON_VM_START:
    case ON_VM_DEATH: return kind;
    default: query_refuse(query, JDWP_INVALID_EVENT_TYPE);
    }
}

static bool is_watch(JdwpEventKind kind) { return kind == ON_FIELD_ACCESS || kind == ON_FIELD_MODIFICATION; }

void requests_set(Query *query, Bytes *out) {
    EventRequest request = {.id = table->last_id + 1, .first_filter = table->filter_count};
    request.kind = take_kind(query);
    request.policy = take_byte(query);
    request.filter_count = (uint32_t)take_count(query);
    if (table->count == MOST_REQUESTS || request.filter_count > MOST_FILTERS - table->filter_count)
        query_refuse(query, JDWP_OUT_OF_MEMORY);
    for (uint32_t i = 0; i < request.filter_count; i++)
        take_filter(query, &request, &table->filters[request.first_filter + i]);
    bool lacks_subject = request.kind == ON_STEP
                             ? !request.has_step
                             : (request.kind == ON_BREAKPOINT || is_watch(request.kind)) && !request.member;
    if (request.policy > SUSPEND_ALL || lacks_subject) query_refuse(query, JDWP_ILLEGAL_ARGUMENT);
    table->last_id = request.id;
    table->filter_count += request.filter_count;
    table->items[table->count++] = request;
    tally(&request, 1);
    give_int(out, request.id);
}

// An id of 0 stands for all of the kind.
static void clear(JdwpEventKind kind, int32_t id) {
    for (EventRequest *request = table->items; request < table->items + table->count; request++)
        request->has_expired = request->kind == kind && (!id || request->id == id);
    remove_expired();
}

void requests_clear(Query *query, Bytes *out) {
    (void)out;
    JdwpEventKind kind = take_kind(query);
    int32_t id = take_int(query);
    if (id) clear(kind, id);
}

void requests_clear_breakpoints(Query *query, Bytes *out) {
    (void)query, (void)out;
    clear(ON_BREAKPOINT, 0);
}

bool requests_want(JdwpEventKind kind) { return table->of_kind[kind]; }

bool requests_may_stop_in(const Thread *thread, const Method *method) {
    return table->steps[thread->index] || (table->of_kind[ON_BREAKPOINT] && *breakpoints_like(method_id(method)));
}

bool requests_name_exception(uint64_t class) {
    for (const Filter *filter = table->filters; filter < table->filters + table->filter_count; filter++) {
        if (filter->kind == FILTER_EXCEPTION && filter->id == class) return true;
    }
    return false;
}

static bool is_subtype_by_id(const Class *class, uint64_t id) {
    for (unsigned i = 0; class && i < class->all_interface_count; i++) {
        if (class_id(class->all_interfaces[i]) == id) return true;
    }
    while (class && class_id(class) != id) class = class->super;
    return class;
}

static Ref instance_of(const Occurrence *occurrence) {
    if (is_watch(occurrence->kind)) return occurrence->object;
    return occurrence->location.method ? frame_receiver(occurrence->thread, frame_on_top(occurrence->thread)) : 0;
}

static bool passes(const Filter *filter, const Occurrence *occurrence) {
    const Class *class = occurrence->class;
    const Thread *thread = occurrence->thread;
    switch (filter->kind) {
    case FILTER_THREAD: return thread && object_id(thread->state.object) == filter->id;
    case FILTER_PLATFORM_THREADS: return !thread || !thread_object_is_virtual(thread->state.object);
    case FILTER_CLASS: return is_subtype_by_id(class, filter->id);
    case FILTER_CLASS_MATCH: return class && text_matches(filter->pattern, class_java_name(class));
    case FILTER_CLASS_EXCLUDE: return !class || !text_matches(filter->pattern, class_java_name(class));
    case FILTER_EXCEPTION:
        return (occurrence->is_caught ? filter->wants_caught : filter->wants_uncaught) &&
               (!filter->id || is_subtype_by_id(class_of(occurrence->object), filter->id));
    case FILTER_INSTANCE: {
        // As on HotSpot, what is static passes.
        Ref instance = instance_of(occurrence);
        return !instance || object_id(instance) == filter->id;
    }
    default: return true;
    }
}

static bool ends_step(EventRequest *request, const Occurrence *occurrence) {
    if (request->step.thread != occurrence->thread->index) return false;
    StepProgress progress = stepping_progress(&request->step, occurrence->thread, occurrence->location);
    for (uint32_t i = 0; progress == STEP_ENTERS_CALL && i < request->filter_count; i++) {
        if (!passes(&table->filters[request->first_filter + i], occurrence)) return false;
    }
    if (progress != STEP_GOES_ON) stepping_start(&request->step, occurrence->thread);
    return progress != STEP_GOES_ON;
}

static bool is_about(EventRequest *request, const Occurrence *occurrence) {
    if (request->kind != occurrence->kind || (occurrence->cannot_wait && request->policy != SUSPEND_NONE)) return false;
    if (request->kind == ON_STEP) return ends_step(request, occurrence);
    if (!request->member) return true;
    if (occurrence->field) return request->member == field_id(occurrence->field);
    Location location = occurrence->location;
    return location.method && request->position == location.position && request->member == method_id(location.method);
}

static bool passes_all(EventRequest *request, const Occurrence *occurrence) {
    for (uint32_t i = 0; i < request->filter_count; i++) {
        Filter *filter = &table->filters[request->first_filter + i];
        if (filter->kind != FILTER_COUNT && !passes(filter, occurrence)) return false;
        if (filter->kind == FILTER_COUNT && --filter->count) return false;
        request->has_expired |= filter->kind == FILTER_COUNT;
    }
    return true;
}

void requests_match(const Occurrence *occurrence, void (*found)(int32_t id, SuspendPolicy policy)) {
    bool has_expired = false;
    for (EventRequest *request = table->items; request < table->items + table->count; request++) {
        if (is_about(request, occurrence) && passes_all(request, occurrence)) found(request->id, request->policy);
        has_expired |= request->has_expired;
    }
    if (has_expired) remove_expired();
}
