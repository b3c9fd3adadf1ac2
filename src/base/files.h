// Whole files, folders and paths on the host.
#pragma once

#include "base/error.h"
#include "base/vector.h"

#include <stdio.h>

// Appends the file to `content`, followed by a NUL that is not counted. A file over `limit` bytes is refused.
bool file_read(const char *path, size_t limit, Bytes *content, Error *error);

// Replaces a regular file in one step, so that a failure leaves the old one. Devices and pipes are written in place.
bool file_write(const char *path, const void *data, size_t size, Error *error);

// The same for what may hold secrets, such as -D values: only the owner can read it.
bool file_write_private(const char *path, const void *data, size_t size, Error *error);

// Whether nothing is there, or a file that has the signature of an earlier run in it.
bool file_is_free_or_signed(const char *path, const char *signature, Error *error);

// Opens a file for writing from its start. NULL leaves the cause in errno.
FILE *file_create(const char *path, bool is_private);

// A file in memory that forked processes can append to, each write in one piece. A failure ends the process.
int scratch_open(const char *name);
void scratch_append(int file, const void *data, size_t size);

// Appends all of it to `content`, followed by a NUL that is not counted.
void scratch_read(int file, Bytes *content);

bool is_file(const char *path);
bool is_folder(const char *path);

// Creates the folder and its missing parents.
bool folder_create(const char *path, Error *error);

// Removes a folder with all that is in it, as far as it can.
void folder_remove(const char *path);

// Each gives a new string. The parent of a bare name is "."; an absolute `name` ignores `folder`.
char *path_parent(const char *path);
char *path_join(const char *folder, const char *name);
char *path_absolute(const char *path);

// Appends a new string for each entry of a list such as "a:b". An empty entry is ".".
void path_list_split(const char *list, Strings *paths);

// A new list of the same entries, each absolute.
char *path_list_absolute(const char *list);

// What follows the last slash.
const char *path_name(const char *path);

bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);

// In either case, as Windows has it.
bool path_has_extension(const char *path, const char *extension);
