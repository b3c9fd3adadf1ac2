// The guest's view of classes: java.lang.Class objects, their loaders and their modules.
#pragma once

#include "runtime/classes/class.h"

Ref class_mirror(Class *class);
Class *class_of_mirror(Ref mirror);

// Why the class could not be initialised: a box for the cause of later errors.
Ref class_failure_box(const Class *class);

// The ClassLoader object, or 0 for the boot loader.
Ref class_loader_object(const Class *class);

// Binds the mirror of a dynamic class, on this path, to its loader and module.
void mirror_attach(Class *class, Ref loader);

// Records a module's packages (with slashes), as Module.defineModule0 reports them.
void module_define(Ref module, Symbol name, const Symbol *packages, size_t package_count);
void module_set_boot_unnamed(Ref module);
Ref module_of_package(LoaderId loader, Symbol package);

// The loader of a module in the JDK's image. False if the boot layer lacks it.
bool module_loader(Symbol name, LoaderId *loader);

// The ClassLoader object of a built-in loader.
Ref built_in_loader_object(LoaderId loader);
void built_in_loader_set(Ref loader);

// As Class.getModifiers gives them.
uint16_t class_modifiers(const Class *class);

// Whether one of the JDK's modules has it.
bool package_is_in_jdk(Symbol package);
