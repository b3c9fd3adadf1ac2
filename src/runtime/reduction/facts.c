#include "runtime/reduction/facts.h"

#include "runtime/reduction/discipline.h"

static uint32_t needed_facts;

bool facts_are_lacking(void) { return needed_facts & ~vm.facts; }

bool facts_learn(uint32_t fact) {
    if (!phase_backtracks()) vm.facts |= fact;
    if ((vm.facts & fact) == fact) return true;
    needed_facts |= fact;
    discipline_learn_facts(fact);
    // The fact may end the reductions whose uses these are.
    if (vm.state.has_kin || vm.state.has_task_threads || fact & FACT_REAL_POOLS) discipline_forget_soon();
    return false;
}
