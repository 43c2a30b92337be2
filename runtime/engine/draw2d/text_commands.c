#include "blitz/commands/text.h"
#include "screen/pen.h"
#include "text/text.h"
#include "window/buffers.h"

void bb_Text(BBInt x, BBInt y, BBString *text, BBInt centre_x, BBInt centre_y) {
    x -= centre_x ? bb_StringWidth(text) / 2 : 0;
    y -= centre_y ? bb_FontHeight() / 2 : 0;
    BBCanvas *canvas = buffer_to_draw_on();
    text_draw(canvas, canvas->viewport, x + canvas->origin_x, y + canvas->origin_y,
              (Text){text->bytes, text->length}, bb_pen.color);
}

BBInt bb_StringWidth(BBString *string) {
    return text_width((Text){string->bytes, string->length});
}

BBInt bb_StringHeight(BBString *string) {
    (void)string;
    return bb_FontHeight();
}
