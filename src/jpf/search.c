// Maps JPF's search classes and their keys onto the options of the search.
#include "jpf/keys.h"
#include "jpf/mapping.h"
#include "plugin/plugins.h"

static const struct {
    const char *name;
    SearchKind kind;
    bool is_substitute; // the same states are explored, in another order
} SEARCHES[] = {
    {".search.DFSearch", SEARCH_AUTO},
    {".search.RandomSearch", SEARCH_RANDOM},
    {".search.Simulation", SEARCH_RANDOM},
    {".search.heuristic.BFSHeuristic", SEARCH_BREADTH_FIRST},
    {".search.heuristic.DFSHeuristic", SEARCH_DEPTH_FIRST},
    {".search.heuristic.RandomHeuristic", SEARCH_SHUFFLED},
    {".search.heuristic.MostBlocked", SEARCH_MOST_BLOCKED},
    {".search.heuristic.MinimizePreemption", SEARCH_FEWEST_PREEMPTIONS},
    {".search.heuristic.Interleaving", SEARCH_INTERLEAVING},
    {".search.heuristic.GlobalSwitchThread", SEARCH_BREADTH_FIRST, true},
    {".search.heuristic.PreferThreads", SEARCH_BREADTH_FIRST, true},
    {".search.heuristic.UserHeuristic", SEARCH_BREADTH_FIRST, true},
};

static bool choose_search(Mapping *mapping) {
    const Entry *entry = mapping_entry(mapping, "search.class");
    for (size_t i = 0; entry && i < COUNT_OF(SEARCHES); i++) {
        if (strcmp(jpf_abbreviated(entry->value), SEARCHES[i].name) != 0) continue;
        if (SEARCHES[i].is_substitute) jpf_warn(entry, "is not honoured; the search is breadth-first");
        mapping->options->search = SEARCHES[i].kind;
        return true;
    }
    return !entry || mapping_reject(mapping, entry, "one of the searches in docs/jpf.md");
}

// JPF's limit counts the paths after the first.
static bool count_random_runs(Mapping *mapping) {
    uint64_t further = 0;
    mapping_accept(mapping, "cg.randomize_choices");
    if (!mapping_limit(mapping, "search.RandomSearch.path_limit", &further)) return false;
    if (mapping_entry(mapping, "search.RandomSearch.path_limit")) mapping->options->runs = further + 1;
    return true;
}

bool map_search(Mapping *mapping) {
    CheckOptions *options = mapping->options;
    const Entry *storage = config_entry(mapping->config, "vm.storage.class");
    if (storage && (!storage->value || !*storage->value)) options->no_matching = true;
    return choose_search(mapping) && (options->search != SEARCH_RANDOM || count_random_runs(mapping)) &&
           mapping_limit(mapping, "cg.seed", &options->seed) &&
           mapping_flag(mapping, "search.multiple_errors", &options->keep_going) &&
           mapping_limit(mapping, "search.depth_limit", &options->depth_limit);
}
