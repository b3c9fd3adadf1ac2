// One search in a process of its own, and what the guest's test runner noted during it.
#pragma once

#include "cli/junit/order.h"

#include <jansson.h>

// kind        id        text
// test        its id    its name     a test was found
// family      its id    its name     a method was found whose tests are "ID/1", "ID/2" and so on
// member      its id    a name       a test that was asked for by its unique id, and may not exist
// rest        its id    its name     the same as a family, but it may not exist: it follows a gap, or was asked for by
// its id tags        its id    one a line   of the test or family in the next note suite the owner has TestNG set-up or
// tear-down for the tests of other classes too unsearched            the reason   the owner, a class or `Class#method`,
// has tests that cannot be searched disabled              its name     a test was found that is not to run varies
// listing the owner's tests has made a choice listed                             all tests have been noted, of the
// target or of one member of a family named                 its name     on some path, where it may not be the one that
// was listed started               its name expanded    its id    its name     the test turned out to be a family
// passed                             on some path
// skipped     its name  the reason   on some path
// Those of a jcstress test are in jdk/jcstress.h.
typedef struct {
    const char *kind, *owner, *id, *text;
} TestNote;

// The result is as --json has it, or only "refused" for bad input. It has these members too:
//   report, page  its errors as text, and as page_part gives them
//   cause         of its reason: "limit", "unsupported" or "other"
//   passed_once   only with the cause "limit", once the test is judged
//   wants_time    its turn was too short
//   wants_memory  its share of the memory was too small
typedef struct {
    VECTOR(TestNote) notes;
    Bytes note_texts;
    json_t *result;
} TestSearch;

// Carries the order out, and appends the reply. Ends nothing that later searches can share (servers.h).
void test_search_run(const TestOrder *order, Bytes *reply);

// An empty reply stands for a process that was lost.
TestSearch test_search_unpack(Packed reply);
void test_search_free(TestSearch *search);

// Follows one path, and gives no result. It has no notes unless the path ends well.
TestSearch test_listing_run(const Launch *launch, double time_limit);

static inline bool note_is(const TestNote *note, const char *kind) { return strcmp(note->kind, kind) == 0; }

// The first note of that kind, or NULL.
const TestNote *test_search_note(const TestSearch *search, const char *kind);
