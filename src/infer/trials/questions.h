// Answers the questions of guest/trials/host/Questions.java with the solver.
#pragma once

#include <jansson.h>

// False if the condition cannot hold; else a model, as each atom's number and then its value; or true if none is found.
json_t *question_answer(const json_t *question);
