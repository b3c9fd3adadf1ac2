// The outcomes of one jcstress test, from the notes of its search.
#pragma once

#include "cli/junit/search.h"

// Adds "outcomes" and "declared" to the search's result, and puts their table at the head of its "report".
void outcomes_add_to_result(TestSearch *search);
