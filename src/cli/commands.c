// The list of commands, in the order of the help text.
#include "cli/command.h"

extern const Command command_check;
extern const Command command_explore;
extern const Command command_infer;
extern const Command command_deps;
extern const Command command_run;
extern const Command command_replay;

const Command *const commands[] = {
    &command_check,   //
    &command_explore, //
    &command_infer,   //
    &command_run,     //
    &command_replay,  //
    &command_deps,    //
    NULL,
};
