// Holds the calls that the tests have just made against the observations in an old result.
#pragma once

#include "infer/trials/subject.h"

// Gives their member "observations" to the methods whose contracts leave something open.
void testimony_attach(const Subjects *subjects);

// A verdict "changed" for the method of the old result, or NULL if no call shows one.
json_t *testimony_of_change(const json_t *old_result, const json_t *old, const SubjectMethod *present);
