"""The rules of the reduced search, each with an edit that breaks it."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Mutant:
    name: str
    file: str  # under src/
    sound: str  # occurs once in the file
    broken: str
    topic: str | None = None  # the one folder of tests/cases that must notice it


def point(name: str, file: str, kind: str, visibility: str = "VISIBLE_ALWAYS") -> Mutant:
    """Makes an action of that kind invisible unless its touches are contended."""
    return Mutant(name, file, f"{{ACTION_{kind}, {visibility}", f"{{ACTION_{kind}, visible_if(!vm.reducing)")


def untouched(name: str, file: str, touches: str) -> Mutant:
    """Makes an action pass over these touches."""
    return Mutant(name, file, touches, ".touch_count = 0")


def in_topic(topic: str, *mutants: Mutant) -> list[Mutant]:
    return [replace(mutant, name=f"{topic}: {mutant.name}", topic=topic) for mutant in mutants]


ACCESS, MONITOR, GATE = "runtime/memory/access.c", "runtime/threads/monitor.c", "runtime/threads/action.c"
SURVEY = "runtime/threads/action_survey.h"
DISCIPLINE, USES = "runtime/reduction/discipline.c", "runtime/reduction/discipline.h"
MEMO, CONTAINED = "runtime/threads/action_access.h", "machine/self_contained.c"
SECTIONS, POOLS = "jdk/concurrent/fused_sections.c", "jdk/concurrent/pool_races.c"
GUARDED, INSTANTS = "jdk/concurrent/guarded.c", "runtime/threads/instants.c"
EDITIONS, MOCKING = "runtime/classes/editions.c", "runtime/classes/mocking.c"
THREAD, SLEEP = "jdk/lang/thread.c", "check/engines/depth_first.c"
TRANSFER, ENDPOINT = "jdk/net/transfer.c", "jdk/net/endpoint.c"
CONNECTIONS, SEAMS = "jdk/net/connections.c", "jdk/net/seams.c"
HASH, YOUNG, TERMS = (f"machine/fingerprint/{name}" for name in ("state_hash.c", "young.c", "young_graph.h"))
HINTS, ADDITIONS, CALLS = "runtime/threads/action_hints.c", "code/additions.c", "jdk/concurrent/commuting_calls.c"
COMMUTING, RIVALS, KIN, RETRIES = (f"runtime/reduction/{name}.c" for name in ("commuting", "rivals", "kin", "retries"))
SETS, TWINS = "machine/persistent_sets.c", "machine/twins.c"
TASKS, STAGES = "jdk/concurrent/task_threads.c", "jdk/concurrent/stage_threads.c"
TASK_RULES = "runtime/reduction/task_threads.c"
WEAK, EDGES, PLACES = "runtime/ordering/weak_access.c", "runtime/ordering/edges.c", "runtime/reduction/weak_places.c"
FINALS = "runtime/ordering/finals.c"

MUTANTS = (
    # Escape.
    Mutant("escape by a store", "runtime/memory/object.c", "    object_note_store(object, value);\n", ""),
    Mutant("escape is transitive", "runtime/memory/object.c", "if (*cell_at(address)) VECTOR", "if (!address) VECTOR"),
    Mutant("escape by a start", THREAD, "if (phase_backtracks()) object_share(object);", ""),
    Mutant("escape by a copy", ACCESS, "if (!phase_backtracks() || !object_is_shared(to)", "if (1 || !object_is_shared(to)"),
    # The learned discipline.
    Mutant("a lock must be common", DISCIPLINE, "(holds(second, first->locks[i]))", "(second->locks[0])"),
    Mutant("a lock needs a fixed name", "runtime/memory/object.h", " || lock.object >= vm.fixed_top", ""),
    Mutant("an own monitor must be held", USES, "->owner == thread->index + 1", "->owner + 1"),
    Mutant("the memo knows the locks", MEMO, " + state->lock_signature", ""),
    Mutant("the memo knows the own monitor", MEMO, "header->owner << 48", "!header << 48"),
    Mutant("the memo knows the children", MEMO, "state->standing ^ ", ""),
    Mutant("the memo knows the round", GATE, "round_number++;", ""),
    Mutant("a read conflicts with a write", DISCIPLINE, "either & ACCESS_WRITE", "both & ACCESS_WRITE"),
    Mutant("order needs a join", DISCIPLINE, "!(parent->busy_children[", "!(0 & parent->busy_children["),
    Mutant("a group has all its ordinals", DISCIPLINE, "use->ordinals |= more->ordinals;", ""),
    Mutant("a contended tail is told apart", USES, "WHOLE_TAIL, mode) == PROMOTED_NOT)", "WHOLE_TAIL, mode) <= PROMOTED_FULLY)"),
    Mutant("a range reaches the tail", SURVEY, " && tail_is_invisible(thread, touch.object, touch.mode)", ""),
    Mutant("a join must succeed", THREAD, "outcome == AWAIT_READY && is_child", "is_child"),
    Mutant("quiet only with quiet", DISCIPLINE, "!(both & commuting)", "!(both & commuting || either & ACCESS_QUIET)"),
    Mutant("news starts a round", DISCIPLINE, "return use_table && use_table->has_news;", "return false;"),
    Mutant("a round starts afresh", "check/driver.c", "if (exhaustive.visited) visited_clear(exhaustive.visited);", ""),
    Mutant("a policy parts its steps", "runtime/threads/thread.c", "method->ends_fused_step || (", "("),
    Mutant("a method can go touch by touch", "runtime/reduction/visibility.h", " || frame->method->is_stepwise", ""),
    Mutant("a waiter queues later", "jdk/concurrent/fused_sections.c", "if (argument_reference(call, 1))", "if (!call)"),
    Mutant("a timed attempt sees the queue", SECTIONS, "return is_patient(nanoseconds) ?", "return call ?"),
    Mutant("a short wait sees a release", GUARDED, "clock_outlasts_stalls(nanoseconds)", "(vm.timeouts_last && nanoseconds > 0)"),
    Mutant("leaving a condition is a step", SECTIONS, '->name, "await"))', '->name, "never"))'),
    Mutant("an offer stands for a moment", GUARDED, 'CONCURRENT "Exchanger"', 'CONCURRENT "None"'),
    Mutant("a poll can lose a race", SECTIONS, 'STEP_IN(NEW_QUEUES, "LinkedT', 'FUSED_IN(NEW_QUEUES, "LinkedT'),
    Mutant("a stamped lock's release is a step", SECTIONS, 'STEP("locks/StampedLock", "rel', 'FUSED("locks/StampedLock", "rel'),
    Mutant("a tiered phaser is split", SECTIONS, "for (; phaser; phaser", "for (; 0; phaser"),
    Mutant("iteration sees a map's growth", SECTIONS, "if (vm.facts & FACT_MAP_ORDER)", "if (0)"),
    Mutant("resizing a pool is a step", POOLS, "if (vm.facts & FACT_ELASTIC_POOL) action", "if (0) action"),
    Mutant("a submitter counts workers later", "jdk/concurrent/pools.c", ".is_stepwise = true", ".is_stepwise = false"),
    Mutant("a pool's races are learned", POOLS, "is_watching(fact) ? run_fused", "fact ? run_fused"),
    Mutant("a dying worker is learned", POOLS, "has_died = argument_int(call, 2)", "has_died = false"),
    Mutant("a task's interrupt is ordinary", POOLS, "&& another_thread(call->thread, runs_pool_task)", "&& 0"),
    Mutant("a queued task races with shutdown", POOLS, "vm.jdk.release == 17", "0"),
    Mutant("going idle is a step", "jdk/concurrent/pools.c", 'STEP_IN(UNTIL_21, "Fork', 'FUSED_IN(UNTIL_21, "Fork'),
    # Locks, waiting and the life of threads.
    Mutant("break before a lock", MONITOR, "ACCESS_UNPROTECTED | ACCESS_TAKES_LOCK", "ACCESS_UNLEARNED"),
    Mutant("getState sees a release", MONITOR, "(vm.facts & FACT_THREAD_STATES && access_needs", "(0 && access_needs"),
    Mutant("tryLock sees a release", "jdk/concurrent/guarded.c", "(observes ? 0 :", "(observes && 0 ? 0 :"),
    Mutant("an interrupt can beat a notification", MONITOR, "(unsigned)flags.count", "0"),
    untouched("isAlive sees a start", THREAD, "TOUCHING({object, LIFE, LIFE_CHANGES}, status_of(object, LIFE_CHANGES), permit)"),
    untouched("isAlive sees an end", THREAD, "TOUCHING({object, LIFE, LIFE_CHANGES}, status_of(object, LIFE_CHANGES))"),
    point("break before a park", "jdk/unsafe.c", "PARK", "VISIBLE_UNLESS_FUSED"),
    point("break before an unpark", "jdk/unsafe.c", "UNPARK", "VISIBLE_UNLESS_FUSED"),
    Mutant("break before a clock read", "runtime/threads/clock.c", "CLOCK, VISIBLE_UNLESS_FUSED", "CLOCK, visible_if(!vm.reducing)"),
    Mutant("break before an initialiser", "runtime/classes/initialise.c", "visible_if(!is_private)", "visible_if(!vm.reducing)"),
    Mutant("a wait in an atomic section", GATE, "UNLIKELY(state->atomic_depth) &&", "0 &&"),
    point("break before an atomic section", "jdk/hooks.c", "BEGIN_ATOMIC"),
    # Ends and cycles.
    point("break before ignoreIf", "jdk/hooks.c", "DISCARD"),
    point("break before an exit", "jdk/lang/system.c", "EXIT"),
    Mutant("break before the last end", THREAD, "(!thread->state.is_daemon && has_live", "(0 && has_live"),
    Mutant("break an endless loop", "machine/step.c", "repeats(seen, count)) return;",
           "repeats(seen, count)) { vm.stop = STOP_DISCARD; return; }"),
    Mutant("copy cell by cell", GATE, "return !survey.is_visible && !(", "return !("),
    # Sleep sets.
    Mutant("a sleeper wakes on a conflict", SLEEP, "if (!footprints_commute(sleeper.footprint, footprint)) continue;", ""),
    Mutant("a revisit explores the woken", SLEEP, " && !(earlier & ~asleep)", ""),
    Mutant("a footprint has every touch of a fused step", GATE, "touches[0]);\n    footprint_add(", "touches[0]);\n    if (survey.is_visible) footprint_add("),
    Mutant("a footprint has a lock", SURVEY, "Footprint footprint = ", "Footprint footprint = touch.mode & ACCESS_UNPROTECTED ? (Footprint){0, 0} : "),
    Mutant("a footprint has a class claim", "runtime/classes/initialise.c", "ACCESS_WRITE | ACCESS_UNLEARNED", "ACCESS_UNLEARNED"),
    Mutant("an interrupted wait depends on all", GATE, "(outcome == AWAIT_INTERRUPTED) make", "(0) make"),
    Mutant("a global action depends on all", GATE, "may_show && is_global", "0"),
    # What a state is.
    Mutant("hash the permit", HASH, "state->has_permit << 6", "0"),
    Mutant("hash the class", TERMS, "class_of(object)->id + header_of(object)->origin", "!object"),
    Mutant("hash the aliasing", TERMS, "{label, fold_product(label, 0xa0761d6478bd642fU)}", "{!label, 0}"),
    Mutant("pins have names of their own", YOUNG, "hash_pair(node->name, young.pin_batches)", "1"),
    Mutant("pins are dropped now and then", YOUNG, "PINS_BEFORE_A_RECOUNT) drop_pins();", "UINT32_MAX) drop_pins();"),
    Mutant("identity hashes are freed", YOUNG, "header->identity, -1);", "header->identity, 0);"),
    Mutant("hash the callers", HASH, "is_bottom ? (Fingerprint){0, 0} : frame[-1].digest", "{0, 0}"),
    Mutant("hash whole registers", HASH, "value = frame->registers[index]", "value = (uint32_t)frame->registers[index]"),
    Mutant("hash changes to young objects", YOUNG, "    node->content = fingerprint_add(node->content, term_of_cell(cell.object, offset, kind, value));\n", ""),
    Mutant("a folded log keeps the oldest values", "store/undo.c", "        undo.cells.items[undo.cells.count++] = cell;", "        if (i % 2) undo.cells.items[undo.cells.count++] = cell;"),
    # Agents, mocks and the draws of libraries.
    Mutant("agents: backtracking restores old code", EDITIONS, "UNDOABLE_SET(old->replacement, replacement)", "old->replacement = replacement"),
    Mutant("agents: calls race with a redefinition", EDITIONS, "if (may_be_watched(edition))", "if (!edition)"),
    Mutant("agents: a change is a point", EDITIONS, "visible_if(!mocking_is_quiet(thread))", "visible_if(!vm.reducing)"),
    Mutant("agents: new code keeps the old native", EDITIONS, "edition->resolved[index] = bare_copy(old);", "edition->resolved[index] = bare_copy(old), ((Method *)edition->resolved[index])->native = 0;"),
    Mutant("agents: a redefinition stops hoisting", EDITIONS, "(old->was_hoisted || ", "("),
    Mutant("mocks: the program's code is not quiet", MOCKING, "    if (!class_is_of_mocking(method->owner)) return;\n    method->inherited_sections = SECTION_QUIET;", "    method->inherited_sections |= SECTION_QUIET;\n    if (!class_is_of_mocking(method->owner)) return;"),
    Mutant("mocks: stubbing and calls are not quiet", MOCKING, 'return method->name == SYMBOL("<clinit>");', "return method;"),
    Mutant("draws: a library may be handed the local generator", "jdk/handed_generator.c", "|| !only_draws(asker)", "|| (!only_draws(asker) && 0)"),
    Mutant("draws: a copy has no known seed", "jdk/random.c", "seed == SEED_COPIED && !libraries_draw_fixed_values()", "seed == SEED_COPIED"),
    # The network.
    Mutant("network: a write touches its peer", TRANSFER, "touch_input(LINK(endpoint, peer), ACCESS_WRITE);", ""),
    Mutant("network: a read makes room", TRANSFER, "size ? ACCESS_WRITE : ACCESS_READ", "ACCESS_READ"),
    Mutant("network: a selection reads its channels", ENDPOINT, "if (wanted) touch", "if (wanted && 0) touch"),
    Mutant("network: room depends on the peer", ENDPOINT, "if (events & POLLOUT) touch", "if (0) touch"),
    Mutant("network: a close touches both ends", ENDPOINT, "if (endpoint) touch_input(LINK", "if (0) touch_input(LINK"),
    Mutant("network: a connect touches the listener", CONNECTIONS, "touch_input(listener, ACCESS_WRITE);", ""),
    Mutant("network: a bind touches its port", CONNECTIONS, "if (asked) touch_port", "if (0) touch_port"),
    Mutant("network: a write may be late", SEAMS, "if (!within) return wanted;", "if (within >= 0) return wanted;"),
    Mutant("network: the window holds back", SEAMS, " && fits_window(receiver, size)", ""),
    Mutant("network: a long write has parts", TRANSFER, "least(left, packet_size(endpoint))", "left"),
    Mutant("network: any order of ready channels", "jdk/net/selectors.c", "choice /= left;", "choice = 0;"),
    Mutant("network: a request's timeout expires", "jdk/net/http.c", "return !times_request(thread);", "return true;"),
    # Hoisting.
    Mutant("a changed setting stops hoisting", "jdk/lang/system.c", "in_jdk) action_learn", "in_jdk && 0) action_learn"),
    Mutant("a look through Unsafe stops hoisting", "jdk/unsafe.c", "(class->in_jdk || !phase", "(class || !phase"),
    Mutant("an overflow stops hoisting", "runtime/threads/thread.c", "vm.is_checking) action_learn", "0) action_learn"),
    Mutant("self-contained: few frames", CONTAINED, "MOST_FRAMES = 32", "MOST_FRAMES = 1 << 20"),
    Mutant("self-contained: no other statics", CONTAINED, "if (owner == trial.class) return", "if (owner) return"),
    Mutant("self-contained: no natives", CONTAINED, "|| !(callee->native ||", "|| callee || !(callee->native ||"),
    Mutant("self-contained: no locks", CONTAINED, "at->op != OP_MONITOR_ENTER", "true"),
    Mutant("self-contained: no other initialiser", CONTAINED, "|= class != trial.class", "|= !class"),
    Mutant("self-contained: no exceptions", CONTAINED, "trial.is_refused = true;", ""),
    Mutant("self-contained: not within an initialiser", CONTAINED, "(is_initialising(thread))", "(is_initialising(thread) && 0)"),
    Mutant("a known state is a leaf", "check/common/cycles.h", "return stored >> DEPTH_SHIFT < search.path.count;", "return stored && false;"),
    Mutant("so is one whose moves all sleep", SLEEP, "    return has_step;", "    return has_step || true;"),
    Mutant("a look that failed is made again", "check/common/cycles.c", "machine_learn_fact(FACT_LARGE_CYCLES);", "return;"),
    Mutant("a sink must outlast a running clock", "machine/hangs.c", "extent = region_outlasts_tour(scope);", "extent = REGION_CLOSED;"),
    Mutant("and other times of the day", "machine/other_times.c", "LONGEST_SERIES = 3600", "LONGEST_SERIES = 0"),
    Mutant("a renewed wait gets no nearer", "machine/idling.c", "if (rest & 1) clock_postpone", "if (false) clock_postpone"),
    Mutant("a loop of choices gives way", GATE, "return gate.began_with_choice &&", "return false &&"),
    Mutant("a far wait that comes near counts exactly", "runtime/threads/far_waits.c", "if (is_near) action", "if (is_near && 0) action"),
    Mutant("so does one that tells its time left", "runtime/threads/clock.c", "&& tells_time_left(waiter)", "&& tells_time_left(waiter) && 0"),
    Mutant("the program's questions to a scheduler take time", "runtime/threads/clock.c", 'return frame->method->name != SYMBOL("getDelay") ||', "return frame->method->name ||"),
    Mutant("the library inspects its own lock", GUARDED, "? FACT_PRIVATE_LOCKS : 0", "? 0 : 0"),
    Mutant("an inspected lock has its real queue", "jdk/concurrent/locks.c", " && is_called_by_concurrent_package(call)", " && (is_called_by_concurrent_package(call) || sync)"),
    Mutant("instants: a frame holds one", INSTANTS, " || holds_instant(thread)) return", " || (holds_instant(thread) && 0)) return"),
    Mutant("instants: so may another thread", INSTANTS, "if (--vm.state.instant_holders) return", "if (--vm.state.instant_holders && 0) return"),
    Mutant("instants: one that is stored escapes", INSTANTS, "flow->escapes |= !result;", "flow->escapes |= !result && !stored;"),
    Mutant("instants: and through a callee", INSTANTS, "!method || summary_of(", "!method && summary_of("),
    Mutant("instants: and as a file's time", "runtime/threads/clock.c", "return instants_escape(), ", "return "),
    Mutant("instants: a later escape shows the forgotten time", INSTANTS, "if (vm.state.time_was_forgotten) action", "if (vm.state.time_was_forgotten && 0) action"),
    Mutant("instants: the place in a millisecond is kept", "runtime/threads/clock.c", "% MILLISECOND / SHORTEST_EXPIRY", "% MILLISECOND / MILLISECOND"),
    Mutant("a signalled wait has taken time", "jdk/concurrent/conditions.c", "if (stage == STAGE_NOTIFIED) clock", "if (stage == STAGE_NOTIFIED && 0) clock"),
    Mutant("so has a notified one", MONITOR, "if (*stage == STAGE_NOTIFIED) clock", "if (*stage == STAGE_NOTIFIED && 0) clock"),
    Mutant("a busy scheduler takes its ticks", "runtime/threads/clock.c", "++vm.state.unticked_readings <", "vm.state.unticked_readings <"),
    Mutant("a private lock can be reached by reflection", "jdk/concurrent/locks.c", "vm.facts & FACT_PRIVATE_LOCKS", "vm.facts & FACT_PRIVATE_LOCKS & 0"),
    Mutant("an overrun is no drift", "runtime/threads/clock.c", "stall_for(left, true, false);", "stall_for(left, true, true);"),
    Mutant("nor is a stall in a deadline loop", "runtime/threads/clock.c", " && !thread->state.has_read_clock", ""),
    Mutant("TestNG's assertions are not quiet", "runtime/classes/test_frameworks.c", "(class->name, for_tests)", '("", for_tests)'),
    *in_topic(
        "commuting",
        Mutant("a result may be read", HINTS, "&& commuting_drops_result(thread)", ""),
        Mutant("a caller may read it", COMMUTING, "code_fate_of_result(frame->method->code, frame->at);", "RESULT_DROPPED;"),
        Mutant("a locked sum may be read", ADDITIONS, "fate_of(code, at, copy == NONE ? sum : copy)", "RESULT_DROPPED"),
        Mutant("locked floats round", ADDITIONS, "case OP_IADD:", "case OP_FADD: case OP_IADD:"),
        Mutant("ints and longs do not mix", HINTS, "ACCESS_ADDS_INT : ACCESS_ADDS_LONG", "ACCESS_ADDS_INT : ACCESS_ADDS_INT"),
        Mutant("a second lock hardens", COMMUTING, "kind == ACTION_UNLOCK", "kind == ACTION_UNLOCK || kind == ACTION_LOCK"),
        Mutant("the end of a step hardens", COMMUTING, "if (gate.soft_lock) harden", "if (0) harden"),
        Mutant("a conflict under a lock hardens", DISCIPLINE, "both & ACCESS_ADDS_IN_PLACE", "(first->mode | second->mode) & ACCESS_ADDS_IN_PLACE"),
        Mutant("one key conflicts", CALLS, "KEY_MASK, mode,", "KEY_MASK, ACCESS_READ,"),
        Mutant("equal strings are one key", CALLS, "*number = hash_bytes(", "*number = key + hash_bytes("),
        Mutant("a key may have its own equals", CALLS, "return owner == CLASS(", "return owner || owner == CLASS("),
        Mutant("so may an expected value", CALLS, "expected && vm.reductions", "expected && 0"),
        Mutant("a traversal sees chains", CALLS, "action_note_map_event(MAP_CHAIN_TRAVERSED)", "(void)0"),
        Mutant("a traversal sees growth", CALLS, "action_note_map_event(MAP_GROWN)", "(void)0"),
        Mutant("a function may release", COMMUTING, "shows || (!is_access &&", "shows || (0 &&"),
        Mutant("a function may change its map", HINTS, "if (is_in_commuting_call(thread) &&", "if (0 &&"),
        Mutant("two producers conflict", HINTS, "+ key, ACCESS_WRITE", "+ key, ACCESS_READ"),
        Mutant("a latch may be loose", "jdk/concurrent/counters.c", "action_note_loose_latch(sync);", ""),
    ),
    *in_topic(
        "persistent",
        Mutant("a late rival is news", DISCIPLINE, "if (location->is_relied_on)", "if (0)"),
        Mutant("a private object has one holder", "machine/fingerprint/young_privacy.c",
               "if (number != node->pin &&", "if (0 && number != node->pin &&"),
        Mutant("a first wait may begin late", GATE, "gate.is_first_step = is_new;", "gate.is_first_step = false;"),
        Mutant("a late child may have started", DISCIPLINE, "<= child->least_ordinal ||", "<= child->least_ordinal + 1 ||"),
        Mutant("either thread may hash first", "jdk/hash_order.c", "    action_note_placed_key(thread, object);\n", ""),
        Mutant("a latch has enablers", SETS, "rivals_that_write(thread, guard->object,", "1 || rivals_that_write(thread, 0,"),
        Mutant("so has a monitor", SETS, "case GUARD_MONITOR: return", "case GUARD_MONITOR: return 1 ||"),
        Mutant("so has a join", SETS, "add_one(thread_of_object(guard->object))", "true"),
        Mutant("so has a wait set", SETS, "return add_notifiers(thread);", "return true;"),
        Mutant("an interrupt enables", SETS, "if (guard->interruptible &&", "if (0 &&"),
        Mutant("a global thread is a rival", SETS, "rivals_that_are_global(thread, &rivals)", "true"),
        Mutant("an opaque step is in no set", SETS, "!gate.is_opaque", "true"),
        Mutant("a parent stands for its children", RIVALS, "add_if_alive(parent, rivals);", ""),
        Mutant("a cycle has a whole state", SLEEP, "!last.is_partial", "true"),
        Mutant("a cycle of locks is in no set", SETS, "!vm.state.has_lock_cycle;", "true;"),
    ),
    *in_topic(
        "symmetry",
        Mutant("currentThread tells apart", THREAD, "action_single_out(thread);", ""),
        Mutant("so does an interrupt", "jdk/concurrent/threads.c", "thread_ever_of_object(target)", "thread_of_object(target)"),
        Mutant("so does a lock's owner", HINTS, "kin_tell_all_apart();", ""),
        Mutant("so does an end that is seen", KIN, "shows && is_bookkeeping", "0"),
        Mutant("so does a timed join", THREAD, "action_note_timed_join()", "(void)0"),
        Mutant("so does one end of two", KIN, "&& has_ended_kin(vm.threads[i])", "&& 0"),
        Mutant("half a join, then a look", KIN, "&& !is_unnoticed", "&& 0"),
        Mutant("half a join, then an unlock", MONITOR, "action_note_release(thread)", "(void)0"),
        Mutant("half a join in an initialiser", "runtime/classes/initialise.c", "action_note_release(vm.current)", "(void)0"),
        Mutant("a kin's uses are a group's", DISCIPLINE, "state->kin && !state->is_ending", "0"),
        Mutant("registers differ", TWINS, "absorb(portrait, frame->registers[i]);", ";"),
        Mutant("private objects differ", TWINS, "absorb_private_objects(&portrait);", ""),
        Mutant("a final field may be set late", TWINS, "&& discipline_note(", "&& 0 && discipline_note("),
    ),
    *in_topic(
        "retries",
        Mutant("a live register differs", RETRIES, "registers[i] != read.registers[i]", "0"),
        Mutant("the heap has changed", RETRIES, "!heap_is_as_it_was()", "0"),
        Mutant("a failure leads elsewhere", RETRIES, "failure_leads_to_read(thread)", "true"),
        Mutant("another object was read", RETRIES, "object != read.object", "0"),
        Mutant("another field was read", RETRIES, "offset != read.offset", "0"),
        Mutant("another object is read next", RETRIES, "] != read.object", "] == 1"),
        Mutant("another field is read next", RETRIES, "at->c != read.at->c", "0"),
        Mutant("a cast may fail", HINTS, "if (gate.may_be_retry) lesson", "if (0) lesson"),
        Mutant("an update may be impure", HINTS, "retries_note_busy_round(thread, object, offset)", "(void)0"),
    ),
    *in_topic(
        "tasks",
        Mutant("a task may wait", TASK_RULES, "if (can_keep_worker_busy(thread))", "if (0)"),
        Mutant("a task may spin", TASK_RULES, "& LOOP_RUNS_OWN_CODE", "& 0"),
        Mutant("a lock's holder may wait", TASK_RULES, "|| thread_holds_others_up(thread)", ""),
        Mutant("a pool must be shut down", TASKS, "pool && is_running(pool)", "0"),
        Mutant("an error is confirmed", "machine/knowledge.c", "(vm.state.has_task_threads &&", "(0 &&"),
        Mutant("a task may look at its worker", HINTS, "if (thread->state.is_task)", "if (0)"),
        Mutant("a task may keep a lock", TASKS, "call->thread->state.lock_count", "0"),
        Mutant("ids count workers", TASKS, "!vm.state.has_task_threads ||", "true ||"),
        Mutant("a trace has a worker's frames", TASK_RULES, "is_taken && thread->state.is_task", "0"),
        Mutant("a real dependent is pushed", STAGES, '{FUTURE, "tryPushStack", push_dependent},', ""),
        Mutant("or was before the origin", STAGES, 'get_reference(future, OFFSET(FUTURE, "stack"))', "0"),
    ),
    *in_topic(
        "memory",
        Mutant("a race is noticed", PLACES, "has_unordered_access && !has_race", "0"),
        Mutant("a racy reference leads far", PLACES, "!object || weak_from_birth(object)", "object != reference || !object || weak_from_birth(object)"),
        Mutant("a thread may yet start another", PLACES, "holds(LESSON_STARTS_THREAD", "0 && holds(LESSON_STARTS_THREAD"),
        Mutant("a volatile write may be overtaken", PLACES, "if (*last && only_writes", "if (0 && only_writes"),
        Mutant("a plain read may sink", PLACES, "&& thread->state.has_raced)", "&& 0)"),
        Mutant("late volatiles have one order", WEAK, "volatile_order_stale_read(thread, index);", ""),
        Mutant("a write may be overtaken", WEAK, "may_be_overtaken && index", "0 && index"),
        Mutant("an update is atomic", WEAK, "!ledger_relic(index)->is_sealed", "1"),
        Mutant("an update passes a release on", WEAK, "if (!is_update) view_forget", "view_forget"),
        Mutant("values may differ", WEAK, "if (!is_first && !repeats)", "if (0)"),
        Mutant("a loop may cling", WEAK, "options.count + may_cling", "options.count"),
        Mutant("a loop may have another exit", "runtime/ordering/spinning.c", "if (!is_harmless(course.frame->method, at, read)) return false;", ""),
        Mutant("a final field reaches far", WEAK, "if (access.is_final) view_merge", "if (0) view_merge"),
        Mutant("an escape forfeits that", FINALS, "if (has_escaped(field.object))", "if (0)"),
        Mutant("a fence publishes", WEAK, "finals_read_published(thread,", "if (0) finals_read_published(thread,"),
        Mutant("a full fence meets volatile writes", EDGES, "view_merge(own, (View){VIEW_WRITTEN})", "0"),
        Mutant("a sleep lets writes settle", EDGES, "!action_woke_spuriously()) edge_catch_up", "0) edge_catch_up"),
        Mutant("a lock orders", MONITOR, "if (memory_is_weak()) (owner", "if (0) (owner"),
        Mutant("a synchronizer orders", EDGES, "guard->kind >= GUARD_ZERO", "0"),
        Mutant("a condition orders", "jdk/concurrent/conditions.c", "edge_release(thread, sync, STATE);", ""),
        Mutant("the library hands over", WEAK, "trust == TRUST_HANDS_OVER &&", "0 &&"),
        Mutant("a class orders", EDGES, "if (!class->in_jdk && has_relics())", "if (0)"),
        Mutant("a hoisted one too", "machine/knowledge.c", "&& hoisting_skips_edges()", "&& 0"),
        Mutant("a skipped edge is confirmed", "machine/knowledge.c", "= vm.state.has_skipped_edge ||", "="),
        Mutant("an edge ends commuting", HINTS, "    commuting_watch(thread, ACTION_ACCESS, true);", ""),
        Mutant("an addition with an edge too", HINTS, "if (gate.addition == vm.instructions) lesson", "if (0) lesson"),
        Mutant("a spare permit may come late", "jdk/concurrent/guarded.h", "is_spare && edge_has_knowledge(thread)", "0"),
        Mutant("twins know the same", TWINS, "portrait->is_exact && kind <=", "0 && kind <="),
    ),
)
