// Random changes to a specimen. The kinds of change that have paid are made more often.
#pragma once

#include "explore/mutation/specimen.h"

// Makes a few changes, some with bytes of `other`.
void havoc_change(Specimen *specimen, const Specimen *other);

// Whether the last changes led to something new.
void havoc_judge(bool was_useful);
