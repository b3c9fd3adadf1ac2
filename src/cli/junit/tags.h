// JUnit 5's tag expressions: names, any() and none(), joined by ! & | and parentheses.
#pragma once

#include <stdbool.h>

bool tag_expression_is_valid(const char *expression);

// `tags` has one on each line.
bool tag_expression_holds(const char *expression, const char *tags);
