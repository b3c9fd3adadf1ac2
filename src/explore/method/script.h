// What the driver of --method built in the last concrete run, and what came of the call.
//
// The driver's plan has forms: pieces of Java with gaps. A run names a form and then fills its gaps in order, each with
// a value that it draws or with another form. The script is that list. guest/api/cupper/method/Script.java writes it.
#pragma once

#include "explore/sources.h"
#include "shadow/models.h"

#define SCRIPT_CLASS "cupper/method/Script"

// The types of a script's items that are no values. `bits` is the form's number, or the index of the parameter that
// this argument is the same object as.
enum { ITEM_FORM = '(', ITEM_SAME = '=' };

typedef struct {
    VECTOR(Draw) items;
    bool has_entered;   // the arguments were built, and the method was called
    bool wants_outcome; // set this, and the assertions on the result follow the arguments
} Script;

extern Script script;

// Before the search is forked.
void script_open(void);
void script_clear(void);

bool script_has_chosen(void); // in this run

// Makes the next choice the first again.
void script_rewind(void);

// The model of the guest class's methods.
Modelling script_answer;

// Takes the value if it was the driver that drew it, and says whether it was.
bool script_take_draw(const Thread *thread, Draw draw);

// Whether any run of any process has called the method.
bool script_was_ever_entered(void);
