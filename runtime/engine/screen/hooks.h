// Runs what bb_on_mode_change, bb_on_resize and bb_on_flip were given.
#ifndef ENGINE_SCREEN_HOOKS_H
#define ENGINE_SCREEN_HOOKS_H

void screen_run_mode_change_hooks(void);
void screen_run_resize_hooks(void);
void screen_run_flip_hooks(void);

#endif
