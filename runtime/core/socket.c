#include "blitz/socket.h"

#include "blitz/host.h"
#include "blitz/memory.h"
#include "stream.h"

typedef struct Socket {
    BBStream stream;
    BBStreamHandle handle;
} Socket;

static BBStreamHandle handle_of(BBStream *stream) {
    return ((Socket *)stream)->handle;
}

static int32_t receive(BBStream *stream, void *bytes, int32_t count, bool one_line) {
    return BB_HOOK(sockets, read_socket)(handle_of(stream), bytes, count, one_line);
}

static int32_t transmit(BBStream *stream, const void *bytes, int32_t count) {
    return BB_HOOK(sockets, write_socket)(handle_of(stream), bytes, count);
}

static int32_t count_received(BBStream *stream) {
    return BB_HOOK(sockets, socket_available)(handle_of(stream));
}

static int32_t at_end(BBStream *stream) {
    return BB_HOOK(sockets, socket_eof)(handle_of(stream));
}

static const BBStreamMethods socket_methods = {receive, transmit, count_received, at_end};

BBStreamHandle bb_socket_new(void) {
    Socket *socket = bb_allocate(1, sizeof *socket);
    *socket = (Socket){{&socket_methods}, bb_handle_new(BB_KIND_STREAM, socket)};
    return socket->handle;
}

void bb_socket_free(BBStreamHandle socket) {
    bb_free(bb_handle_find(socket, BB_KIND_STREAM));
    bb_handle_free(socket);
}
