.lib "libc.so.6"
ReadClock(clock%, time*) : "clock_gettime"
