// The manifest syntax of the JAR File Specification.
#include "classfile/manifest.h"

#include "base/files.h"

#include <ctype.h>
#include <string.h>

// The main section as NUL-terminated headers: it ends at a blank line, and a leading space continues a line.
static Bytes unfolded_headers(const Bytes *manifest) {
    Bytes headers = {0};
    const uint8_t *text = manifest->items;
    size_t size = manifest->count;
    for (size_t i = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; i < size; i++) {
        if (text[i] != '\r' && text[i] != '\n') {
            VECTOR_PUSH(headers, text[i]);
            continue;
        }
        if (text[i] == '\r' && i + 1 < size && text[i + 1] == '\n') i++;
        if (i + 1 == size || text[i + 1] == '\r' || text[i + 1] == '\n') break;
        if (text[i + 1] == ' ') {
            i++;
        } else {
            VECTOR_PUSH(headers, 0);
        }
    }
    VECTOR_PUSH(headers, 0);
    return headers;
}

char *manifest_attribute(const Bytes *manifest, const char *key) {
    Bytes headers = unfolded_headers(manifest);
    size_t key_length = strlen(key);
    char *value = NULL;
    for (size_t at = 0; at < headers.count;) {
        const char *header = (const char *)headers.items + at;
        at += strlen(header) + 1;
        if (strncasecmp(header, key, key_length) != 0 || header[key_length] != ':') continue;
        const char *start = header + key_length + 1;
        start += strspn(start, " \t");
        size_t length = strlen(start);
        while (length && isblank((unsigned char)start[length - 1])) length--;
        free(value);
        value = format_text("%.*s", (int)length, start);
    }
    VECTOR_FREE(headers);
    return value;
}

char *manifest_url_path(const char *url, const char *jar_folder) {
    if (strncasecmp(url, "file:", strlen("file:")) == 0) {
        url += strlen("file:");
        if (text_starts_with(url, "//localhost/")) url += strlen("//localhost");
    } else if (url[strcspn(url, ":/")] == ':') {
        return NULL;
    }
    Bytes decoded = {0};
    for (; *url; url++) {
        uint8_t byte = (uint8_t)*url;
        if (byte == '%' && isxdigit((unsigned char)url[1]) && isxdigit((unsigned char)url[2])) {
            byte = (uint8_t)strtol((char[]){url[1], url[2], 0}, NULL, 16);
            url += 2;
        }
        VECTOR_PUSH(decoded, byte);
    }
    VECTOR_PUSH(decoded, 0);
    char *path = path_join(jar_folder, (const char *)decoded.items);
    VECTOR_FREE(decoded);
    return path;
}
