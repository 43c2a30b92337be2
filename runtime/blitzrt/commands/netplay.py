"""The commands of include/blitz/commands/netplay.h."""

from blitzrt.host import Host
from blitzrt.native import ffi, lib, new_string, string_bytes
from blitzrt.network.game import Message

FAILED, JOINED, HOSTING = 0, 1, 2
QUESTION = b'Type "host", or an address to join: '


def start_net_game(host: Host) -> int:
    host.net_game.require_stopped()
    question = ffi.gc(new_string(QUESTION), lib.bb_string_release)
    answer = string_bytes(ffi.gc(lib.bb_Input(question), lib.bb_string_release)).strip()
    if answer.lower() == b"host":
        return host_net_game(host, b"")
    return join_net_game(host, b"", answer) if answer else FAILED


def host_net_game(host: Host, name: bytes) -> int:
    return HOSTING if host.net_game.start(name, None) else FAILED


def join_net_game(host: Host, name: bytes, address: bytes) -> int:
    return JOINED if host.net_game.start(name, address.strip().decode("latin-1")) else FAILED


def stop_net_game(host: Host) -> None:
    host.net_game.stop()


def create_net_player(host: Host, name: bytes) -> int:
    return host.net_game.create_player(name)


def delete_net_player(host: Host, player: int) -> None:
    host.net_game.delete_player(player)


def net_player_name(host: Host, player: int) -> bytes:
    return host.net_game.players.get(player, b"<unknown>" if player else b"<all>")


def net_player_local(host: Host, player: int) -> int:
    return host.net_game.is_local(player)


def send_net_msg(host: Host, kind: int, data: bytes, sender: int, to: int, _reliable: int) -> int:
    return host.net_game.send(Message(kind, sender, to, data))


def recv_net_msg(host: Host) -> int:
    return host.net_game.receive()


def net_msg_type(host: Host) -> int:
    return host.net_game.message.type


def net_msg_from(host: Host) -> int:
    return host.net_game.message.sender


def net_msg_to(host: Host) -> int:
    return host.net_game.message.receiver


def net_msg_data(host: Host) -> bytes:
    return host.net_game.message.data
