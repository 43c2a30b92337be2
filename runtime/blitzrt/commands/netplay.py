"""The commands of include/blitz/commands/netplay.h."""

from blitzrt.native import ffi, lib, new_string, slip, string_bytes
from blitzrt.network.game import Message, NetGame

FAILED, JOINED, HOSTING = 0, 1, 2
MESSAGE_TYPES = range(1, 100)
QUESTION = b'Type "host", or an address to join: '


def start_net_game(net_game: NetGame) -> int:
    net_game.require_stopped()
    question = ffi.gc(new_string(QUESTION), lib.bb_string_release)
    answer = string_bytes(ffi.gc(lib.bb_Input(question), lib.bb_string_release)).strip()
    if answer.lower() == b"host":
        return host_net_game(net_game, b"")
    return join_net_game(net_game, b"", answer) if answer else FAILED


def host_net_game(net_game: NetGame, name: bytes) -> int:
    return HOSTING if net_game.start(name, None) else FAILED


def join_net_game(net_game: NetGame, name: bytes, address: bytes) -> int:
    return JOINED if net_game.start(name, address.strip().decode("latin-1")) else FAILED


def stop_net_game(net_game: NetGame) -> None:
    net_game.stop()


def create_net_player(net_game: NetGame, name: bytes) -> int:
    return net_game.create_player(name)


def delete_net_player(net_game: NetGame, player: int) -> None:
    net_game.delete_player(player)


def net_player_name(net_game: NetGame, player: int) -> bytes:
    return net_game.players.get(player, b"<unknown>" if player else b"<all>")


def net_player_local(net_game: NetGame, player: int) -> int:
    return net_game.is_local(player)


def send_net_msg(
    net_game: NetGame, kind: int, data: bytes, sender: int, to: int, _reliable: int
) -> int:
    if kind not in MESSAGE_TYPES:
        slip("SendNetMsg", f"the type should be from 1 to 99, not {kind}")
    return net_game.send(Message(kind, sender, to, data))


def recv_net_msg(net_game: NetGame) -> int:
    return net_game.receive()


def net_msg_type(net_game: NetGame) -> int:
    return net_game.message.type


def net_msg_from(net_game: NetGame) -> int:
    return net_game.message.sender


def net_msg_to(net_game: NetGame) -> int:
    return net_game.message.receiver


def net_msg_data(net_game: NetGame) -> bytes:
    return net_game.message.data
