// The open work of a depth-first search as bytes: a path, and the alternatives along it.
#pragma once

#include "base/packed.h"
#include "check/engines/depth_first.h"

// Moves about half of it to `job`; false if there is too little.
bool depth_first_split(DepthFirst *engine, Bytes *job);

// Writes all of it to `job`, and keeps it too; false if there is none.
bool depth_first_copy(const DepthFirst *engine, Bytes *job);

// Whether the bytes have the form of one.
bool depth_first_is_job(Packed job);

// Makes the job all that the engine has to do.
void depth_first_load(DepthFirst *engine, const Bytes *job);
