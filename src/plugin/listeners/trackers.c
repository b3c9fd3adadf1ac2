// ExecTracker, MethodTracker and StateTracker, which print what happens as it happens.
#include "plugin/listeners/listeners.h"

#include <inttypes.h>

static const char RULE[] = "-----------------------------------";

static void print_round(void) { printf("%s search started\n", RULE); }
static void print_finish(void) { printf("%s search finished\n", RULE); }
static void print_backtrack(uint64_t depth) { printf("%s [%" PRIu64 "] backtrack\n", RULE, depth); }

static void print_advance(const CupperState *state) {
    printf("%s [%" PRIu64 "] forward: %" PRIu64 " %s%s\n", RULE, state->depth, state->id,
           state->is_new ? "new" : "visited", state->is_end ? " end" : "");
}

static void print_instruction(const CupperInstruction *instruction) {
    static CupperPlace previous;
    const CupperPlace *place = &instruction->place;
    if (place->line != previous.line || place->class_name != previous.class_name)
        printf("      %s\n", place_in_trace(place));
    previous = *place;
    if (!setting_is_on("et.print_insn", true)) return;
    printf("%u : [%04d] %s", instruction->thread, place->position, instruction->mnemonic);
    if (instruction->owner) printf(" %s", instruction->owner);
    if (instruction->member) printf(".%s", instruction->member);
    printf("\n");
}

static void print_call(const CupperInstruction *call) {
    if (call->operation != CUPPER_CALL) return;
    printf("%u: %*s%s.%s%s\n", call->thread, 2 * (int)call->depth, "", call->owner, call->member, call->descriptor);
}

#define SEARCH_CALLBACKS \
    .round_started = print_round, .advanced = print_advance, .backtracked = print_backtrack, .finished = print_finish

const CupperPlugin state_tracker = {CUPPER_PLUGIN_VERSION, SEARCH_CALLBACKS, .only_watches = true};
const CupperPlugin exec_tracker = {CUPPER_PLUGIN_VERSION, SEARCH_CALLBACKS, .executed = print_instruction,
                                   .only_watches = true};
const CupperPlugin method_tracker = {CUPPER_PLUGIN_VERSION, SEARCH_CALLBACKS, .executed = print_call,
                                     .only_watches = true};
