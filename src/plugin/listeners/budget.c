// BudgetChecker's limits on states and instructions. Those on time, memory and depth are options of the search.
#include "plugin/listeners/listeners.h"

static struct {
    const char *key;
    bool counts_states;
    double most;
} budgets[] = {{"budget.max_state", true, 0}, {"budget.max_new_states", true, 0}, {"budget.max_insn", false, 0}};

static const char *start(const CupperHost *host) {
    static Error error;
    (void)host;
    for (size_t i = 0; i < COUNT_OF(budgets); i++)
        if (!setting_number(budgets[i].key, &budgets[i].most, &error)) return error.text;
    return NULL;
}

static void advanced(const CupperState *state) {
    for (size_t i = 0; i < COUNT_OF(budgets); i++) {
        uint64_t used = budgets[i].counts_states ? state->id : state->instructions;
        if (budgets[i].most > 0 && (double)used > budgets[i].most)
            plugin_host.incomplete(true, "%s of %.0f exceeded", budgets[i].key, budgets[i].most);
    }
}

const CupperPlugin budget_checker = {CUPPER_PLUGIN_VERSION, .start = start, .advanced = advanced};
