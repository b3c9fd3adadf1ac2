// Tells every other rank of the states that this one has entered, so that they need not.
//
// A lookup never waits for the network. A state that is told late, or not at all, is only explored twice; so states
// are dropped wherever they would pile up. One that is told is in the hands of its teller until the round ends.
#pragma once

#include "base/packed.h"
#include "check/engines/depth_first.h"

// Before workers are forked.
void gossip_open(DepthFirst *engine);

// When the table has been cleared. From then on, what was told in other rounds is ignored.
void gossip_begin_round(void);

// For each worker: hands on the states that it has entered, and stores those that have arrived.
void gossip_attend(void);

// The rest is for the first worker.
void gossip_send(void);
void gossip_receive(Packed message);

// Sends all that the table holds, after a checkpoint has filled it; the others make room on getting MESSAGE_TABLE.
void gossip_send_table(void);
void gossip_expect_table(Packed message);

// This rank searches alone from now on.
void gossip_close(void);
