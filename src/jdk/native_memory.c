#include "jdk/native_memory.h"

#include "runtime/classes/loader.h"
#include "runtime/memory/object.h"

enum { MODULES_BLOCK = 1, FIRST_BLOCK = 2, FIRST_CAPACITY = 16 };

static Ref table_box(void) { return box_named('N'); }

static int32_t free_number(void) {
    Ref table = box_get(table_box());
    int32_t length = table ? array_length(table) : 0;
    for (int32_t number = FIRST_BLOCK; number < length; number++) {
        if (!array_reference(table, number)) return number;
    }
    Ref larger = array_new(CLASS("[Ljava/lang/Object;"), length ? 2 * length : FIRST_CAPACITY);
    if (table) set_bytes(larger, ARRAY_DATA, array_data(table), (size_t)length * CELL_SIZE);
    box_set(table_box(), larger);
    return length ? length : FIRST_BLOCK;
}

uint64_t native_memory_allocate(size_t size) {
    if (size > INT32_MAX || heap_tops.top + size > vm.heap_limit) return 0;
    int32_t number = free_number();
    set_element(box_get(table_box()), number, primitive_array_new('B', NULL, (int32_t)size));
    return (uint64_t)number << 32;
}

static Ref block_of(uint64_t address) {
    Ref table = box_get(table_box());
    return table && address >> 32 < (uint64_t)array_length(table) ? array_reference(table, (int32_t)(address >> 32))
                                                                  : 0;
}

void native_memory_free(uint64_t address) {
    if (block_of(address)) set_element(box_get(table_box()), (int32_t)(address >> 32), 0);
}

bool native_memory_locate(Thread *thread, uint64_t address, size_t size, Ref *block, uint32_t *offset) {
    *block = block_of(address);
    *offset = ARRAY_DATA + (uint32_t)address;
    if (UNLIKELY(vm.shadows) && *block) vm.shadows->peek(*block);
    if (*block && size <= INT32_MAX && (uint32_t)address + size <= (size_t)array_length(*block)) return true;
    const Method *method = thread_top(thread)->method;
    return vm_unsupported("an access outside any allocated native memory, in %s.%s", class_java_name(method->owner),
                          method->name);
}

uint64_t native_memory_of_modules(void) { return (uint64_t)MODULES_BLOCK << 32; }

const uint8_t *native_memory_in_modules(uint64_t address, size_t size) {
    bool is_inside = address >> 32 == MODULES_BLOCK && size <= vm.jdk.modules_size &&
                     (uint32_t)address <= vm.jdk.modules_size - size;
    return is_inside ? vm.jdk.modules + (uint32_t)address : NULL;
}
