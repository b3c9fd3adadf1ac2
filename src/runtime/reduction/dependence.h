// Whether two transitions commute.
//
// A footprint holds the contended cells that a transition touched, hashed into bits. Its other touches conflict with
// nothing that may run beside it (discipline.h), so two transitions commute if neither writes a bit of the other's.
// That covers enabledness too: whatever can make a guard false touches a cell that the waiting action touches. Where
// an effect is no cell, such as the passing of time, the footprint is FOOTPRINT_ALL.
#pragma once

#include "store/heap.h"

typedef struct {
    uint64_t reads, writes;
} Footprint;

#define FOOTPRINT_ALL ((Footprint){UINT64_MAX, UINT64_MAX})

static inline bool footprint_is_all(Footprint footprint) { return footprint.writes == UINT64_MAX; }

static inline Footprint footprint_of_cell(uint32_t address, bool is_write) {
    uint64_t bit = UINT64_C(1) << (address / CELL_SIZE * 0x9e3779b1U >> 26);
    return is_write ? (Footprint){0, bit} : (Footprint){bit, 0};
}

static inline void footprint_add(Footprint *sum, Footprint more) {
    sum->reads |= more.reads;
    sum->writes |= more.writes;
}

static inline bool footprints_commute(Footprint first, Footprint second) {
    return !((first.writes & (second.reads | second.writes)) | (first.reads & second.writes)) &&
           !footprint_is_all(first) && !footprint_is_all(second);
}
