#include "runtime/intrinsics.h"

#include "base/map.h"
#include "runtime/classes/loader.h"

static const struct {
    const char *class_name, *signature;
    Superinstruction superinstruction;
} intrinsics[] = {
    {"java/lang/Math", "min(II)I", INTRINSIC_INT_MIN},
    {"java/lang/Math", "max(II)I", INTRINSIC_INT_MAX},
    {"java/lang/Math", "abs(I)I", INTRINSIC_INT_ABS},
    {"java/lang/Math", "min(JJ)J", INTRINSIC_LONG_MIN},
    {"java/lang/Math", "max(JJ)J", INTRINSIC_LONG_MAX},
    {"java/lang/Math", "abs(J)J", INTRINSIC_LONG_ABS},
    {"java/lang/Float", "floatToRawIntBits(F)I", INTRINSIC_SAME_BITS},
    {"java/lang/Float", "intBitsToFloat(I)F", INTRINSIC_SAME_BITS},
    {"java/lang/Double", "doubleToRawLongBits(D)J", INTRINSIC_SAME_BITS},
    {"java/lang/Double", "longBitsToDouble(J)D", INTRINSIC_SAME_BITS},
    {"java/lang/Object", "<init>()V", INTRINSIC_OBJECT_INIT},
    {"java/lang/Object", "getClass()Ljava/lang/Class;", INTRINSIC_GET_CLASS},
    {"java/util/Objects", "requireNonNull(Ljava/lang/Object;)Ljava/lang/Object;", INTRINSIC_REQUIRE_NON_NULL},
    {"java/lang/String", "length()I", INTRINSIC_STRING_LENGTH},
    {"java/lang/String", "charAt(I)C", INTRINSIC_STRING_CHAR_AT},
};

IN_IMAGE StringOffsets string_offsets;

Superinstruction intrinsic_of(const Method *method) {
    static IN_IMAGE Map superinstructions = {.in_arena = true};
    for (size_t i = superinstructions.count; i < COUNT_OF(intrinsics); i++) {
        const Method *known = loader_known_method(intrinsics[i].class_name, intrinsics[i].signature);
        *map_slot(&superinstructions, handle_of(known)) = intrinsics[i].superinstruction;
    }
    string_offsets = (StringOffsets){OFFSET("java/lang/String", "value"), OFFSET("java/lang/String", "coder")};
    return (Superinstruction)map_get(&superinstructions, handle_of(method));
}
