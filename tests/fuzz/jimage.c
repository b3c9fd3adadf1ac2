// Fuzzes the jimage reader, by reading each class that the image lists.
#include "classfile/jimage.h"

static void read_class(const char *name, void *image) {
    Bytes content = {0};
    const char *module = NULL;
    Error error;
    jimage_read_class(image, name, &content, &module, &error);
    VECTOR_FREE(content);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Jimage image;
    Error error;
    if (jimage_open(&image, bytes, size, &error)) jimage_list_classes(&image, read_class, &image);
    return 0;
}
