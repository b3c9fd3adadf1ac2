// Colours and columns on a terminal.
#pragma once

#include "report/report.h"

#define RED "1;31"
#define GREEN "1;32"
#define YELLOW "1;33"
#define BOLD "1"
#define FAINT "2"
#define PLAIN "0"

const char *thread_colour(unsigned thread);

// In columns of a terminal.
int width_of(const char *text);

// How many bytes of the text fit into that width.
size_t length_within(const char *text, int width);

void paint(Report *report, const char *colour, const char *text);
void paint_column(Report *report, const char *colour, const char *text, int width);

// A text that is too wide loses its start, since the names of threads differ at their ends.
void paint_end_in_column(Report *report, const char *colour, const char *text, int width);

// Makes room for the text in a column, up to a limit.
void widen(int *width, const char *text, int most);
