#include "blitz/program.h"
#include "blitz/settings.h"
#include "blitz/values.h"
#include "faults.h"

int main(int argc, char **argv) {
    bb_faults_catch();
    bb_set_command_line(argc, argv);
    bb_settings_load();
    bb_main();
    bb_exit(0);
}
