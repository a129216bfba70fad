#ifndef CUESTA_CLI_COMMANDS_COMMANDS_H
#define CUESTA_CLI_COMMANDS_COMMANDS_H

#include "call/command.h"

#define COMMAND(symbol) extern const Command symbol;
#include "commands/commands.def"
#undef COMMAND

#endif
