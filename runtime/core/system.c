#include "blitz/settings.h"
#include "blitz/window_hooks.h"

BBString *bb_app_title, *bb_close_prompt;

static int argument_count;
static char **arguments;

void bb_set_command_line(int argc, char **argv) {
    argument_count = argc;
    arguments = argv;
}
