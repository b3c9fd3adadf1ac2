// One search in a process of its own, and what the guest's test runner noted during it.
#pragma once

#include "machine/launch.h"
#include "machine/result.h"

#include <jansson.h>

// kind        id        text
// test        its id    its name     a test was found
// family      its id    its name     a method was found whose tests are "ID/1", "ID/2" and so on
// member      its id    a name       a test that was asked for by its unique id, and may not exist
// rest        its id    its name     the same for what may follow a gap in a family
// unsearched            the reason   the owner, a class or `Class#method`, has tests that cannot be searched
// disabled              its name     a test was found that is not to run
// varies                             listing the owner's tests has made a choice
// listed                             all tests have been noted, of the target or of one member of a family
// named                 its name     on some path, where it may not be the one that was listed
// started               its name
// expanded    its id    its name     the test turned out to be a family
// passed                             on some path
// skipped     its name  the reason   on some path
// Those of a jcstress test are in jdk/jcstress.h.
typedef struct {
    const char *kind, *owner, *id, *text;
} TestNote;

typedef struct {
    VECTOR(TestNote) notes;
    Bytes note_texts;
    json_t *result; // as --json has it, with "report" for the text of its errors; or only "refused", for bad input
} TestSearch;

// `out` is the folder for replay files. A `time_limit` of 0 is none.
TestSearch test_search_run(const Launch *launch, const char *out, double time_limit);
void test_search_free(TestSearch *search);

// Ends the processes that searches have shared.
void test_searches_end(void);

// Follows one path, and gives no result. It has no notes unless the path ends well.
TestSearch test_listing_run(const Launch *launch, double time_limit);

// The first note of that kind, or NULL.
const TestNote *test_search_note(const TestSearch *search, const char *kind);
