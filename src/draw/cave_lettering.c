/* The lettering of a cave's plan and cutaway. */
#include "draw/cave_survey.h"

void survey_write(Canvas *canvas, Pixel at, float anchor, float points, int32_t font, const char *text) {
    canvas_add(canvas, (cuesta_shape){.kind = CUESTA_SHAPE_LABEL,
                                      .point_count = 1,
                                      .points = &at.x,
                                      .fill = OPAQUE(SURVEY_INK),
                                      .stroke = (uint32_t)SURVEY_PAPER << 8 | 0xc0,
                                      .stroke_width = 3 * canvas->unit,
                                      .text = text,
                                      .font_size = points * canvas->unit,
                                      .anchor = anchor,
                                      .font = font | CUESTA_FONT_SERIF,
                                      .max_width = 0.9f * (float)canvas->grid.width});
}
