// The conditions under which the input leads a file's path out of the folder that the program began it with.
#pragma once

#include "explore/sinks/phrase.h"

// By "..", or because it names a place that an earlier path of this run has escaped to.
Expr name_leaves_folder(const Phrase *name);

// Of `base.resolve(child)`, which drops the base if the child is absolute. Appends the result to `joined`.
Expr child_leaves_folder(const Phrase *base, const Phrase *child, Phrase *joined);

// Notes that the name has left its folder. Once it is normalised, or a native has read it, it no longer shows that.
void folders_note_escape(const Phrase *name);

// Notes that the JDK puts the working directory before the name, which is no choice of the program's.
void folders_note_absolute(const Phrase *name);

// Whether it has ".." in it, whoever wrote that.
bool name_climbs(const Phrase *name);

// Whether it has ".." in characters that have no terms.
bool name_climbs_by_itself(const Phrase *name);
