// The standard streams, which are binary and show UTF-8.
#ifndef PLATFORM_WINDOWS_CONSOLE_H
#define PLATFORM_WINDOWS_CONSOLE_H

void console_open(void);
// The console outlives the program, and gets its code page back.
void console_restore(void);

#endif
