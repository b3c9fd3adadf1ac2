#include "check/common/errors.h"

#include "check/common/search.h"
#include "jdk/hooks.h"
#include "runtime/classes/modules.h"
#include "runtime/native.h"
#include "runtime/threads/lock_cycles.h"
#include "search/handover.h"

enum { MOST_ERRORS = 1000, MOST_MOVES = 1 << 28, PATIENT_ROUNDS = 8 };

#define THROWABLE(name) OFFSET("java/lang/Throwable", name)

static struct {
    atomic_flag lock;
    size_t taken, move_count;
    struct {
        Stop stop;
        uint64_t signature;
        size_t first_move, move_count;
        Error property;
    } errors[MOST_ERRORS];
    Move moves[MOST_MOVES];
} * found;

void errors_open(void) {
    if (!found) found = reserve_shared_pages(sizeof *found);
    found->taken = found->move_count = 0;
}

static uint64_t application_site(const Thread *thread) {
    const Frame *frame = thread_top(thread);
    while (frame > thread->frames && frame->method->owner->in_jdk) frame--;
    return hash_pair(frame->method->id, frame_position(frame));
}

static uint64_t exception_signature(Ref throwable) {
    Ref message = get_reference(throwable, THROWABLE("detailMessage"));
    Ref backtrace = get_reference(throwable, THROWABLE("backtrace"));
    uint64_t signature = hash_pair(class_of(throwable)->id, message ? symbol_hash(string_to_symbol(message)) : 0);
    const TraceEntry *entries = array_data(backtrace);
    for (int32_t i = 0; backtrace && i < array_length(backtrace) / 2; i++) {
        const Method *method = handle_target(entries[i].method);
        if (!method->owner->in_jdk) return hash_pair(signature, method->id + (uint32_t)entries[i].position);
    }
    return signature;
}

static uint64_t race_signature(const Thread *first, const Thread *second) {
    const Class *class = class_of(first->state.pending.object);
    uint64_t location = hash_pair(class->id, class_is_array(class) ? 0 : first->state.pending.offset);
    return location + hash_word(thread_site(first)) + hash_word(thread_site(second));
}

uint64_t errors_signature(Stop stop) {
    if (stop == STOP_UNCAUGHT) return exception_signature(vm.current->state.exception);
    if (stop == STOP_FAILED_EXIT) return hash_pair(application_site(vm.current), (uint32_t)vm.exit_code);
    if (stop == STOP_RACE) return race_signature(vm.current, vm.racing_thread);
    if (stop == STOP_PROPERTY) return hash_text(vm.problem.text);
    if (stop == STOP_HANG) return hash_text("hang"); // a search reports one
    uint64_t signature = 0;
    for (uint32_t i = 0; i < vm.state.thread_count; i++) {
        const Thread *thread = vm.threads[i];
        if (thread->state.is_alive && (!vm.state.has_lock_cycle || thread_is_in_lock_cycle(thread)))
            signature += application_site(thread);
    }
    return signature;
}

static bool is_wanted(uint64_t signature, size_t length) {
    for (unsigned i = 0; i < board->error_count; i++) {
        if (found->errors[i].signature == signature) return false;
    }
    if (board->error_count && !search.options->keep_going) return false;
    if (board->error_count < MOST_ERRORS && found->move_count + length <= MOST_MOVES) return true;
    board_note_cause(CAUSE_LIMIT, "the search stopped after %u distinct errors", board->error_count);
    board_halt(HALT_SEARCH);
    return false;
}

// A race shows only once its location is promoted, and it may well be the cause of this error. The next round has
// all of this one's paths, so nothing is lost by waiting for it.
static bool waits_for_races(Stop stop) {
    return vm.races && stop != STOP_RACE && !search.options->keep_going && machine_has_news() && phase_backtracks() &&
           board->workers[0].counts.rounds <= PATIENT_ROUNDS;
}

void errors_report(Stop stop) {
    machine_doubt_error();
    // The wrong short cut may be all that caused it. If not, the next round finds it again.
    if (machine_lacks_facts() || waits_for_races(stop)) {
        board_halt(HALT_RESTART);
        return;
    }
    errors_keep(stop);
}

void errors_keep(Stop stop) {
    uint64_t signature = errors_signature(stop);
    spin_lock(&found->lock);
    bool is_kept = is_wanted(signature, search.path.count);
    if (is_kept) {
        __typeof__(&found->errors[0]) error = &found->errors[board->error_count++];
        *error = (__typeof__(*error)){stop, signature, found->move_count, search.path.count, vm.problem};
        VECTOR_EACH (move, search.path) found->moves[found->move_count++] = *move;
    }
    spin_unlock(&found->lock);
    if (is_kept && vm.counts_across_paths) hooks_keep_readings(signature);
    if (is_kept) handover_state(signature, stop);
    if (is_kept) NOTIFY(search.observer, error_found, stop);
    if (!search.options->keep_going) board_halt(HALT_SEARCH);
}

bool errors_is_missing_class(Error *error) {
    Ref throwable = vm.current->state.exception, cause = get_reference(throwable, THROWABLE("cause"));
    if (class_of(throwable) != CLASS("java/lang/NoClassDefFoundError") ||
        !object_is_instance(cause, CLASS("java/lang/ClassNotFoundException"))) {
        return false;
    }
    Ref name = get_reference(cause, THROWABLE("detailMessage"));
    return name && !program_lacks_class(string_to_symbol(name), error);
}

bool errors_take(FoundError *taken) {
    if (found->taken == board->error_count) return false;
    __typeof__(&found->errors[0]) error = &found->errors[found->taken++];
    *taken = (FoundError){error->stop, error->signature, error->property.text};
    for (size_t i = 0; i < error->move_count; i++) VECTOR_PUSH(taken->path, found->moves[error->first_move + i]);
    return true;
}

void errors_pack(Bytes *bytes) {
    uint64_t counts[] = {board->error_count, found->taken};
    PACK(bytes, counts);
    for (size_t i = 0; i < counts[0]; i++) {
        __typeof__(&found->errors[0]) error = &found->errors[i];
        PACK(bytes, *error);
        size_t length = i < found->taken ? 0 : error->move_count;
        pack_part(bytes, (Packed){(const uint8_t *)&found->moves[error->first_move], length * sizeof(Move)});
    }
}

bool errors_merge(Packed *packed, bool resumes) {
    uint64_t counts[2];
    if (!UNPACK(packed, counts)) return false;
    for (uint64_t i = 0; i < counts[0]; i++) {
        __typeof__(found->errors[0]) error;
        Packed path;
        if (!UNPACK(packed, error) || !unpack_part(packed, &path)) return false;
        error.move_count = path.size / sizeof(Move);
        error.property.text[sizeof error.property.text - 1] = 0;
        spin_lock(&found->lock);
        if ((resumes || i >= counts[1]) && is_wanted(error.signature, error.move_count)) {
            error.first_move = found->move_count;
            unpack(&path, &found->moves[error.first_move], error.move_count * sizeof(Move));
            found->move_count += error.move_count;
            found->errors[board->error_count++] = error;
            found->taken += i < counts[1];
        }
        spin_unlock(&found->lock);
    }
    if (board->error_count && !search.options->keep_going) board_halt(HALT_SEARCH);
    return true;
}
