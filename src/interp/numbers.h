// Registers as Java's numbers, and the operations on which Java and C disagree.
#pragma once

#include "store/heap.h"

#include <math.h>

static inline float slot_float(Slot slot) {
    float value = 0;
    memcpy(&value, &slot, sizeof value);
    return value;
}

static inline double slot_double(Slot slot) {
    double value = 0;
    memcpy(&value, &slot, sizeof value);
    return value;
}

static inline Slot float_slot(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline Slot double_slot(double value) {
    Slot bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline int32_t saturate_to_int(double value) {
    return isnan(value) ? 0 : value >= INT32_MAX ? INT32_MAX : value <= INT32_MIN ? INT32_MIN : (int32_t)value;
}

static inline int64_t saturate_to_long(double value) {
    return isnan(value) ? 0 : value >= 0x1p63 ? INT64_MAX : value <= -0x1p63 ? INT64_MIN : (int64_t)value;
}

static inline int32_t compare_reals(double left, double right, int32_t if_unordered) {
    return left < right ? -1 : left > right ? 1 : left == right ? 0 : if_unordered;
}
