// Maps JPF's search classes and their keys onto the options of the search.
#include "jpf/keys.h"
#include "jpf/mapping.h"
#include "plugin/plugins.h"

bool map_search(Mapping *mapping) {
    const Entry *storage = config_entry(mapping->config, "vm.storage.class");
    if (storage && (!storage->value || !*storage->value)) mapping->options->no_matching = true;
    const Entry *class = mapping_entry(mapping, "search.class");
    if (class && strcmp(jpf_abbreviated(class->value), ".search.DFSearch") != 0)
        jpf_warn(class, "is not honoured; the search is depth-first");
    return mapping_flag(mapping, "search.multiple_errors", &mapping->options->keep_going) &&
           mapping_limit(mapping, "search.depth_limit", &mapping->options->depth_limit);
}
