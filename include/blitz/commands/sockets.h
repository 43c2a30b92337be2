// TCP and UDP over IPv4. An address is an int: 127.0.0.1 is $7F000001.
#ifndef BLITZ_COMMANDS_SOCKETS_H
#define BLITZ_COMMANDS_SOCKETS_H

#include "blitz/string.h"

/// Writes an address as four numbers with dots between them.
BB_PYTHON BBString *bb_DottedIP(BBInt ip);
/// Looks up a name, "" being this machine's, and counts its addresses.
BB_PYTHON BBInt bb_CountHostIPs(BBString *host_name);
/// Gives one of the addresses that CountHostIPs found, counted from 1.
BB_PYTHON BBInt bb_HostIP(BBInt host_index);

/// Opens a UDP port, or with 0 any free one; 0 on failure.
BB_PYTHON BBStreamHandle bb_CreateUDPStream(BBInt port BB_DEFAULT(0));
/// Closes a UDP stream.
BB_PYTHON void bb_CloseUDPStream(BBStreamHandle udp_stream);
/// Sends all that was written since the last message; port 0 stands for the stream's own.
BB_PYTHON void bb_SendUDPMsg(BBStreamHandle udp_stream, BBInt dest_ip,
                             BBInt dest_port BB_DEFAULT(0));
/// Makes the next message readable and returns its sender's address; 0 if there is none.
BB_PYTHON BBInt bb_RecvUDPMsg(BBStreamHandle udp_stream);
/// Gives the address that a UDP stream listens on: 0, which stands for all of this machine's.
BB_PYTHON BBInt bb_UDPStreamIP(BBStreamHandle udp_stream);
/// Gives a UDP stream's own port.
BB_PYTHON BBInt bb_UDPStreamPort(BBStreamHandle udp_stream);
/// Gives the address that the latest message came from.
BB_PYTHON BBInt bb_UDPMsgIP(BBStreamHandle udp_stream);
/// Gives the port that the latest message came from.
BB_PYTHON BBInt bb_UDPMsgPort(BBStreamHandle udp_stream);
/// Sets how many milliseconds RecvUDPMsg waits; at first 0.
BB_PYTHON void bb_UDPTimeouts(BBInt recv_timeout);

/// Connects to a server; 0 on failure.
BB_PYTHON BBStreamHandle bb_OpenTCPStream(BBString *server, BBInt server_port,
                                          BBInt local_port BB_DEFAULT(0));
/// Closes a connection.
BB_PYTHON void bb_CloseTCPStream(BBStreamHandle tcp_stream);
/// Listens for connections on a port; 0 on failure.
BB_PYTHON BBStreamHandle bb_CreateTCPServer(BBInt port);
/// Stops listening, and ends the connections that the server has accepted.
BB_PYTHON void bb_CloseTCPServer(BBStreamHandle tcp_server);
/// Takes the next waiting connection; 0 if there is none.
BB_PYTHON BBStreamHandle bb_AcceptTCPStream(BBStreamHandle tcp_server);
/// Gives the address of a connection's other end.
BB_PYTHON BBInt bb_TCPStreamIP(BBStreamHandle tcp_stream);
/// Gives the port of a connection's other end.
BB_PYTHON BBInt bb_TCPStreamPort(BBStreamHandle tcp_stream);
/// Sets how many milliseconds a read and AcceptTCPStream wait; at first 10000 and 0.
BB_PYTHON void bb_TCPTimeouts(BBInt read_millis, BBInt accept_millis);

#endif
