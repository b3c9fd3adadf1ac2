// Searches each jcstress test on its own, and sums up.
#include "cli/command.h"
#include "cli/jcstress/jcstress.h"
#include "cli/jcstress/outcomes.h"
#include "cli/junit/verdicts.h"

static void check_test(const char *name, size_t waiting) {
    if (verdicts_is_too_late(name)) return;
    Launch launch = request.launch;
    launch.arguments = (Strings){.items = &name, .count = 1};
    char *folder = verdicts_folder_for(name);
    TestSearch search = test_search_run(&launch, folder, verdicts_time_for_search(waiting));
    if (!verdicts_is_refused(&search)) {
        outcomes_add_to_result(&search);
        verdicts_record(name, search.result, NULL, NULL);
    }
    test_search_free(&search);
    free(folder);
}

int jcstress_check(const char *xml) {
    const Strings *tests = &request.stress_tests;
    verdicts_begin();
    for (size_t i = 0; i < tests->count && !*verdicts_refusal.text; i++)
        check_test(tests->items[i], tests->count - i - 1);
    return verdicts_conclude(xml);
}
