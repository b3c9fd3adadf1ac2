// All classes of the program, loaded or not. The first question reads each class file once, for its supertypes and the
// words in its constants; a class is linked only when someone needs more. No guest code runs.
#pragma once

#include "runtime/classes/class.h"

typedef struct {
    Symbol name, source;
    Class *class; // once it is linked
    uint64_t *words;
    uint32_t word_bits; // of that Bloom filter; 0 if the file cannot be read
    bool is_of_library, was_linked;
} Listed;

typedef VECTOR(Listed *) Listing;

const Listing *index_of_application(void);

// NULL if the class's file is broken or a supertype is missing.
Class *listed_class(Listed *listed);

// Whether a name, descriptor or string among its constants may be this text.
bool listed_may_mention(const Listed *listed, Symbol text);
bool listed_may_have_string(const Listed *listed, Symbol text);
bool listed_is_in_package_of(const Listed *listed, const Class *class);

// A file that cannot be read counts below as all that it might be, for the classes of its folder, jar or package; and,
// if it is the application's, for the JDK's classes.
typedef struct {
    Listing classes;      // the type itself is not among them
    Listing lambda_hosts; // they may make a lambda of the type
    size_t library_count; // in both
} Subtypes;

const Subtypes *index_subtypes(Class *type);

// The classes that may name this one, itself included.
const Listing *index_users(const Class *class);
