#include "runtime/access.h"

#include "base/files.h"
#include "runtime/discipline.h"
#include "runtime/schedule.h"

void (*synchronisation_hook)(const Thread *thread, uint32_t address, bool releases);
bool (*race_filter)(const Method *accessor);

static bool has_sections(void) { return vm.policies && !(vm.facts & (FACT_SUSPENSION | FACT_DAEMON_GROUPS)); }

static const Frame *section_start(const Thread *thread) {
    const Frame *frame = thread_top(thread);
    while (frame > thread->frames && frame[-1].flags & FRAME_SECTION) frame--;
    return frame;
}

// If the point that follows ends the transition, the next one starts afresh. An access that ordinary code sees is a
// step by itself: after a section has read the interrupt flag, another thread may set it and then run a section of its
// own.
static bool grant(const Thread *thread, bool even_within_a_step) {
    bool is_atomic = has_sections() && (thread_top(thread)->flags & FRAME_SECTION) == SECTION_ATOMIC;
    const Frame *section = is_atomic ? section_start(thread) : NULL;
    if (!even_within_a_step && section && section == scheduler.granted_section) return false;
    scheduler.granted_section = even_within_a_step ? NULL : section;
    return true;
}

bool operation_is_visible(const Thread *thread) { return grant(thread, false); }

bool access_is_visible(Thread *thread, Ref object, uint32_t offset, unsigned mode) {
    if (!access_needs_scheduler(object)) return false;
    if (UNLIKELY(synchronisation_hook) && mode & (ACCESS_SYNCHRONISING | ACCESS_UNPROTECTED))
        synchronisation_hook(thread, object + offset, mode & ACCESS_WRITE);
    if (!vm.reducing) return true;
    // Until its class is ready, only the thread that initialises it can reach a static field.
    if (header_of(object)->flags & OBJECT_STATICS && !get_int(object, STATICS_READY)) return false;
    unsigned section = thread_top(thread)->flags & FRAME_SECTION;
    // A release is no scheduling point, so whoever it lets go must get a turn before this thread's next operation.
    if (UNLIKELY(mode & ACCESS_QUIET) && mode & ACCESS_WRITE) {
        scheduler.grant_open = false;
        if (!section) section_end_step();
    }
    mode =
        has_sections() ? mode | (section & SECTION_QUIET ? SECTION_QUIET : section) : mode & ~(unsigned)FRAME_SECTION;
    Promotion promotion = discipline_note(thread, object, offset, mode);
    return UNLIKELY(promotion != PROMOTED_NOT) && grant(thread, promotion == PROMOTED_FULLY);
}

// The JDK's thread-safe classes race on purpose, mostly to fill caches.
static bool races_by_design(const Class *class) {
    static const char *const prefixes[] = {
        "java/util/concurrent/",
        "java/lang/Thread",
        "java/lang/Class",
        "java/lang/invoke/",
        "java/lang/reflect/",
        "java/lang/ref/",
        "java/lang/Module",
        "java/lang/System",
        "java/lang/Enum",
        "java/lang/Vm",
        "java/math/",
        "java/time/",
        "java/util/Locale",
        "java/util/Currency",
        "java/util/regex/Pattern",
        "java/nio/charset/",
        "java/net/UR",
        "java/security/",
        "java/util/Collections$",
        "java/util/ResourceBundle",
        "jdk/internal/loader/",
        "jdk/internal/access/",
        "jdk/internal/reflect/",
        "jdk/internal/vm/",
        "sun/",
    };
    for (size_t i = 0; class->in_jdk && i < COUNT_OF(prefixes); i++) {
        if (text_starts_with(class->name, prefixes[i])) return true;
    }
    return false;
}

// A map makes each of its views on first use, unsynchronised, and any of the equal results will do.
static bool makes_view(const Method *method) {
    return method->owner->in_jdk &&
           (method->name == SYMBOL("keySet") || method->name == SYMBOL("values") || method->name == SYMBOL("entrySet"));
}

static bool stands_in_for_native(const Class *class) {
    return class->name == SYMBOL("java/lang/VmLinker") || class->name == SYMBOL("jdk/internal/reflect/VmArrays") ||
           class->name == SYMBOL("jdk/internal/reflect/VmFieldAccessor");
}

const Frame *access_frame(const Thread *thread) {
    const Frame *frame = thread_top(thread);
    if (!stands_in_for_native(frame->method->owner)) return frame;
    while (frame > thread->frames && (stands_in_for_native(frame->method->owner) ||
                                      text_starts_with(frame->method->owner->name, "java/lang/reflect/"))) {
        frame--;
    }
    return frame;
}

static bool can_race(const Thread *thread, Ref object, unsigned mode) {
    const Method *method = access_frame(thread)->method;
    return !(mode & ACCESS_SYNCHRONISING) && !(thread_top(thread)->flags & FRAME_SECTION) &&
           !races_by_design(method->owner) && !makes_view(method) &&
           class_of(object)->name != SYMBOL("java/text/DontCareFieldPosition") && (!race_filter || race_filter(method));
}

// Two threads that both rest before conflicting plain accesses could make them in either order, with nothing between.
static void rest_before_access(Thread *thread, Ref object, uint32_t offset, unsigned size, bool is_write) {
    ThreadState *own = &thread->state;
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        const ThreadState *other = &vm.threads[i]->state;
        if (other->pending_object == object && other != own && (is_write || other->pending_write) &&
            other->pending_offset < offset + size && offset < other->pending_offset + other->pending_size) {
            vm.racing_thread = vm.threads[i];
            vm.stop = STOP_RACE;
        }
    }
    own->pending_object = object;
    own->pending_offset = offset;
    own->pending_size = (uint8_t)size;
    own->pending_write = is_write;
}

static const char *access_reason(Ref object) {
    if (header_of(object)->flags & OBJECT_STATICS) return "SHARED_CLASS";
    return class_is_array(class_of(object)) ? "SHARED_ARRAY" : "SHARED_OBJECT";
}

static bool access_point(Thread *thread, bool visible, Ref object, uint32_t offset, unsigned size, unsigned mode) {
    // An atomic section goes on to further cells with no point before them.
    if (visible && !scheduler.granted_section) schedule_announce(object + offset, size, mode & ACCESS_WRITE);
    if (schedule_point(thread, visible, access_reason(object))) return true;
    if (vm.races && can_race(thread, object, mode)) {
        rest_before_access(thread, object, offset, size, mode & ACCESS_WRITE);
    }
    return false;
}

static bool range_is_visible(Thread *thread, Ref object, uint32_t offset, size_t size, unsigned mode) {
    bool visible = false;
    if (!size || !access_needs_scheduler(object)) return false;
    for (size_t at = offset - offset % CELL_SIZE; at < offset + size; at += CELL_SIZE) {
        visible |= access_is_visible(thread, object, (uint32_t)at, mode);
    }
    return visible;
}

// Flattened, as every shared access comes through here.
__attribute__((flatten)) bool access_begin_slow(Thread *thread, Ref object, uint32_t offset, unsigned size,
                                                unsigned mode) {
    if ((object_cell_kind(object, offset) & (CELL_CACHE | CELL_SCHEDULED)) == CELL_CACHE) return true;
    bool visible = offset % CELL_SIZE + size <= CELL_SIZE
                       ? access_is_visible(thread, object, offset - offset % CELL_SIZE, mode)
                       : range_is_visible(thread, object, offset, size, mode);
    return (!visible && !scheduler.point_hook) || access_point(thread, visible, object, offset, size, mode);
}

bool access_begin_range(Thread *thread, Ref object, uint32_t offset, size_t size, unsigned mode) {
    if (UNLIKELY(vm.shadows) && size && !(mode & ACCESS_WRITE)) vm.shadows->peek(object);
    return !access_needs_scheduler(object) ||
           schedule_point(thread, range_is_visible(thread, object, offset, size, mode), access_reason(object));
}

Slot access_load(Ref object, uint32_t offset, char type) {
    const uint8_t *at = heap + note_load(object + offset, type);
    switch (type) {
    case 'Z': return *at != 0;
    case 'B': return (uint32_t)(int8_t)*at;
    case 'C': return heap_read(object + offset, 2);
    case 'S': return (uint32_t)(int16_t)heap_read(object + offset, 2);
    case 'J':
    case 'D': return heap_read(object + offset, 8);
    default: return heap_read(object + offset, 4);
    }
}

void access_store(Ref object, uint32_t offset, char type, Slot value) {
    if (type_is_reference(type))
        set_reference(object, offset, (Ref)value);
    else
        set_primitive(object, offset, type_size(type), type == 'Z' ? value & 1 : value);
}

static void copy_at_once(Ref from, uint32_t from_offset, Ref to, uint32_t to_offset, size_t size) {
    set_bytes(to, to_offset, heap + from + from_offset, size);
    if (!undo_is_on() || !object_is_shared(to) || !type_is_reference(class_of(to)->element_type)) return;
    for (size_t at = 0; at < size; at += CELL_SIZE) object_note_store(to, get_reference(to, to_offset + (uint32_t)at));
}

// `phase` counts half steps: an element is read into `carried`, and written from there.
static bool copy_in_steps(Thread *thread, Ref from, uint32_t from_offset, Ref to, uint32_t to_offset, uint32_t count,
                          unsigned size) {
    ThreadState *state = &thread->state;
    bool backwards = from == to && from_offset < to_offset;
    for (; state->phase < 2 * count; state->phase++) {
        uint32_t distance = (backwards ? count - 1 - state->phase / 2 : state->phase / 2) * size;
        bool is_write = state->phase % 2;
        Ref object = is_write ? to : from;
        uint32_t offset = (is_write ? to_offset : from_offset) + distance;
        if (!access_begin(thread, object, offset, size, is_write ? ACCESS_WRITE : ACCESS_READ)) return false;
        if (scheduler.granted_instruction == vm.instructions) schedule_next_operation();
        bool is_reference = object_cell_kind(object, offset) & CELL_REFERENCE;
        if (is_write && is_reference)
            set_reference(to, offset, state->carried_reference);
        else if (is_write)
            set_primitive(to, offset, size, state->carried);
        if (!is_write) note_load(from + offset, type_of_size(size));
        state->carried_reference = !is_write && is_reference ? get_reference(from, offset) : 0;
        state->carried = !is_write && !is_reference ? heap_read(from + offset, size) : 0;
    }
    state->phase = 0;
    return true;
}

bool access_copy(Thread *thread, Ref from, uint32_t from_offset, Ref to, uint32_t to_offset, uint32_t count,
                 unsigned size) {
    size_t bytes = (size_t)count * size;
    bool visible = range_is_visible(thread, from, from_offset, thread->state.phase ? 0 : bytes, ACCESS_READ);
    visible |= range_is_visible(thread, to, to_offset, thread->state.phase ? 0 : bytes, ACCESS_WRITE);
    if (visible) scheduler.granted_section = NULL;
    // A replay must meet the same points whatever was learned.
    if (visible || thread->state.phase || (vm.scheduling && scheduler.point_hook)) {
        return copy_in_steps(thread, from, from_offset, to, to_offset, count, size);
    }
    copy_at_once(from, from_offset, to, to_offset, bytes);
    return true;
}
