// Sockets live in the host. To C each is a stream whose methods call there.
#ifndef BLITZ_SOCKET_H
#define BLITZ_SOCKET_H

#include "blitz/base.h"

BBStreamHandle bb_socket_new(void);
void bb_socket_free(BBStreamHandle socket);

// The methods of runtime/core/stream.h.
BB_PYTHON int32_t bb_read_socket(BBStreamHandle socket, void *bytes, int32_t count, bool one_line);
BB_PYTHON int32_t bb_write_socket(BBStreamHandle socket, const void *bytes, int32_t count);
BB_PYTHON int32_t bb_socket_available(BBStreamHandle socket);
BB_PYTHON int32_t bb_socket_eof(BBStreamHandle socket);

#endif
