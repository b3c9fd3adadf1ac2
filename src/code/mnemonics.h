// Names and lengths of instructions, for traces and listings.
#pragma once

#include "classfile/class_file.h"
#include "code/opcodes.h"

// As javap prints it; NULL for a byte that is no instruction.
const char *bytecode_mnemonic(uint8_t opcode);

// 0 if there is no whole, well-formed instruction at `position`.
uint32_t bytecode_instruction_length(const Bytecode *code, uint32_t position);

const char *opcode_name(Opcode opcode);
