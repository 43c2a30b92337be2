#include "blitz/interrupts.h"
#include "blitz/paths.h"
#include "blitz/platform/files.h"
#include "blitz/platform/process.h"
#include "blitz/program.h"
#include "blitz/settings.h"
#include "blitz/values.h"
#include "faults.h"

int main(int argc, char **argv) {
    argv = bb_process_begin(&argc, argv);
    bb_faults_catch();
    bb_interrupts_catch();
    bb_set_command_line(argc, argv);
    bb_settings_load();
    // A bundle's media are beside it, however it was started.
    const char *libraries = bb_installation.bundled_libraries;
    bool is_in_bundle = *libraries && !bb_path_root_length(libraries);
    if (is_in_bundle && !bb_folder_enter(bb_path_of_program())) {
        bb_fail("cannot enter the program's own folder, %s", bb_path_of_program());
    }
    bb_main();
    bb_interrupts_check();
    bb_exit(0);
}
