"""The rules of the reduced search, each with an edit that breaks it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mutant:
    name: str
    file: str  # under src/
    sound: str  # occurs once in the file
    broken: str


def point(name: str, file: str, reason: str, visible: str = "true") -> Mutant:
    """Makes a scheduling point that is always visible invisible."""
    return Mutant(name, file, f'{visible}, "{reason}")', f'!vm.reducing, "{reason}")')


ACCESS, DISCIPLINE, MONITOR = "runtime/memory/access.c", "runtime/reduction/discipline.c", "runtime/threads/monitor.c"
THREAD, HASH, SLEEP = "jdk/lang/thread.c", "machine/fingerprint/state_hash.c", "check/engines/depth_first.c"

MUTANTS = (
    # Escape.
    Mutant("escape by a store", "runtime/memory/object.c", "    object_note_store(object, value);\n", ""),
    Mutant("escape is transitive", "runtime/memory/object.c", "if (*cell_at(address)) VECTOR", "if (!address) VECTOR"),
    Mutant("escape by a start", THREAD, "if (phase_backtracks()) object_share(object);", ""),
    Mutant("escape by a copy", ACCESS, "if (!phase_backtracks() || !object_is_shared(to)", "if (1 || !object_is_shared(to)"),
    # The learned discipline.
    Mutant("a lock must be common", DISCIPLINE, "holds(second, first->locks[i])", "second->locks[0]"),
    Mutant("a lock needs a fixed name", DISCIPLINE, " || lock.object >= vm.fixed_top", ""),
    Mutant("an own monitor must be held", DISCIPLINE, "header->owner == thread->index + 1", "header->owner + 1"),
    Mutant("a read conflicts with a write", DISCIPLINE, "!(either & ACCESS_WRITE)", "!(both & ACCESS_WRITE)"),
    Mutant("order needs a join", DISCIPLINE, "!(parent->live_children & thread", "!(0 & thread"),
    Mutant("a join must succeed", THREAD, "outcome == AWAIT_READY && is_child", "is_child"),
    Mutant("quiet only with quiet", DISCIPLINE, "both & (ACCESS_QUIET", "either & ACCESS_QUIET || both & (0"),
    Mutant("news starts a round", DISCIPLINE, "return table && table->has_news;", "return false;"),
    Mutant("a round starts afresh", "check/rounds.c", "if (exhaustive.visited) visited_clear(exhaustive.visited);", ""),
    # Locks, waiting and the life of threads.
    Mutant("break before a lock", MONITOR, 'is_free, visible, "LOCK")', 'is_free, !vm.reducing, "LOCK")'),
    Mutant("getState sees a release", MONITOR, "(vm.facts & FACT_THREAD_STATES && access_needs", "(0 && access_needs"),
    Mutant("tryLock sees a release", "jdk/concurrent/guarded.c", "(observes ? 0 :", "(observes && 0 ? 0 :"),
    Mutant("an interrupt can beat a notification", MONITOR, "visible |= access_is_visible(thread, waiter", "(void)(thread, waiter"),
    Mutant("isAlive sees a start", THREAD, 'visible, "START")', 'visible && !vm.reducing, "START")'),
    Mutant("isAlive sees an end", THREAD, 'life_is_visible(call->thread, object), "T', '!vm.reducing, "T'),
    point("break before a park", "jdk/unsafe.c", "PARK", "visible"),
    point("break before an unpark", "jdk/unsafe.c", "UNPARK", "operation_is_visible(thread)"),
    point("break before a clock read", "runtime/threads/clock.c", "CLOCK", "operation_is_visible(thread)"),
    point("break before an initialiser", "runtime/classes/initialise.c", "SHARED_CLASS", "!is_private"),
    Mutant("a wait in an atomic section", "runtime/threads/schedule.c", "UNLIKELY(state->atomic_depth) &&", "0 &&"),
    point("break before an atomic section", "jdk/hooks.c", "BEGIN_ATOMIC"),
    # Ends and cycles.
    point("break before ignoreIf", "jdk/hooks.c", "IGNORE"),
    point("break before an exit", "jdk/lang/system.c", "TERMINATE"),
    Mutant("break before the last end", THREAD, "(!thread->state.is_daemon && has_live", "(0 && has_live"),
    Mutant("break an endless loop", "machine/step.c", "repeats(seen, count)) return;",
           "repeats(seen, count)) { vm.stop = STOP_DISCARD; return; }"),
    Mutant("copy cell by cell", ACCESS, "if (visible || thread->state.phase ||", "if (thread->state.phase ||"),
    # Sleep sets.
    Mutant("a sleeper wakes on a conflict", SLEEP, "if (!footprints_commute(sleeper.footprint, footprint)) continue;", ""),
    Mutant("a revisit explores the woken", SLEEP, "!(earlier & ~asleep)) return", "true) return"),
    # What a state is.
    Mutant("hash the permit", HASH, "state->has_permit << 6", "0"),
    Mutant("hash the class", HASH, "absorb(digest, class->id + header->origin)", "absorb(digest, !header)"),
    Mutant("hash the aliasing", HASH, "is_young(object) ? number_of(object) :", "is_young(object) ? !number_of(object) :"),
    Mutant("hash the callers", HASH, "is_bottom ? (Fingerprint){0, 0} : frame[-1].digest", "{0, 0}"),
    Mutant("hash whole registers", HASH, "value = frame->registers[index]", "value = (uint32_t)frame->registers[index]"),
    Mutant("hash changes to young objects", HASH, "touches_young = true;\n            continue;", "continue;"),
    # Hoisting.
    Mutant("a changed setting stops hoisting", "jdk/lang/system.c", "in_jdk) schedule_learn", "in_jdk && 0) schedule_learn"),
)
