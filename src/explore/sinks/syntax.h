// The conditions under which the input changes how a query or a command is split into tokens.
#pragma once

#include "explore/sinks/phrase.h"

// In MySQL's dialect a backslash escapes the next character of a literal.
Expr query_is_shaped(const Phrase *query, bool has_backslashes, Expr *ends_in_quote);

// A hash of the query's own characters outside its literals and numbers, as they are now.
uint64_t query_outline(const Phrase *query);

// Of what a POSIX shell gets after -c.
Expr script_is_shaped(const Phrase *script);

// Of a command line that is only split at blanks, as by Runtime.exec.
Expr line_gains_word(const Phrase *line);
