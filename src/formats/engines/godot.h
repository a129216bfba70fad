#ifndef CUESTA_FORMATS_ENGINES_GODOT_H
#define CUESTA_FORMATS_ENGINES_GODOT_H

#include "base/stream.h"

void write_godot_script(Stream *stream);

#endif
