"""Net games between real programs over loopback. Each answers a line of stdin with one line."""

import os
import socket
import struct
import subprocess
import threading
from contextlib import ExitStack

import pytest

from harness import Blitz

PUPPET = """
    Function Await$()
        start = MilliSecs()
        While Not RecvNetMsg()
            If MilliSecs() - start > 20000 Then Return "nothing"
            Delay 2
        Wend
        line$ = NetMsgType() + " from " + NetPlayerName(NetMsgFrom())
        Return line + " to " + NetPlayerName(NetMsgTo()) + ":" + Left(NetMsgData(), 20)
    End Function

    Repeat
        order$ = Input()
        word$ = Mid(order, Instr(order, " ") + 1)
        Select Left(order, Instr(order + " ", " ") - 1)
        Case "host" : Print HostNetGame(word)
        Case "join" : Print JoinNetGame(word, "127.0.0.1")
        Case "start" : Print StartNetGame()
        Case "stop" : StopNetGame : Print
        Case "create" : me = CreateNetPlayer(word) : Print NetPlayerLocal(me)
        Case "delete" : DeleteNetPlayer me : Print
        Case "tell" : Print SendNetMsg(7, word, me)
        Case "type" : Print SendNetMsg(word, "odd", me) + " " + ErrorLog()
        Case "reply" : Print SendNetMsg(8, word, me, NetMsgFrom())
        Case "forge" : Print SendNetMsg(9, word, NetMsgFrom()) + " " + NetPlayerLocal(NetMsgFrom())
        Case "long" : Print SendNetMsg(7, String("x", word), me)
        Case "burst" : For i = 1 To word : SendNetMsg 1, i, me : Next : End
        Case "await" : Print Await()
        Case "poll" : Print RecvNetMsg()
        Default : End
        End Select
    Forever
"""


class Puppet:
    def __init__(self, process):
        self.process = process

    def __call__(self, order):
        print(order, file=self.process.stdin, flush=True)
        return self.process.stdout.readline().rstrip("\n")

    def error(self, order):
        assert self(order) == ""
        assert self.process.wait() == 1
        return self.process.stderr.read()


@pytest.fixture(scope="module")
def executable(tmp_path_factory):
    return Blitz(tmp_path_factory.mktemp("puppet")).build(PUPPET)


@pytest.fixture
def launch(executable, port):
    variables = {**os.environ, "BLITZLLVM_HEADLESS": "1", "BLITZLLVM_NET_PORT": str(port)}
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)

    def start():
        process = subprocess.Popen([executable], env=variables, text=True, **pipes)
        running.enter_context(process)
        running.callback(process.kill)
        return Puppet(process)

    with ExitStack() as running:
        yield start


@pytest.fixture
def trio(launch):
    """Ann hosts, and Bob and Cy have joined. All have heard of each other."""
    ann, bob, cy = launch(), launch(), launch()
    assert [ann("host Duel"), bob("join Duel"), cy("join Duel")] == ["2", "1", "1"]
    puppets = {"Ann": ann, "Bob": bob, "Cy": cy}
    for name, puppet in puppets.items():
        assert puppet(f"create {name}") == "1"
        for other in set(puppets.values()) - {puppet}:
            assert other("await") == f"100 from {name} to <all>:"
    return ann, bob, cy


def test_messages_reach_all_others_or_one(trio):
    ann, bob, cy = trio
    assert bob("tell hello") == "1"
    assert ann("await") == cy("await") == "7 from Bob to <all>:hello"
    assert cy("forge lies") == "0 0"
    assert cy("reply psst") == "1"
    assert bob("await") == "8 from Cy to Bob:psst"
    assert cy("long 65536") == "1"
    assert ann("await") == bob("await") == "7 from Cy to <all>:" + "x" * 20
    assert ann("poll") == bob("poll") == cy("poll") == "0"
    bob("delete")
    assert ann("await") == cy("await") == "101 from <unknown> to <all>:"
    assert "past the limit of 65,536" in cy.error("long 65537")
    assert ann("await") == bob("await") == "101 from <unknown> to <all>:"


def test_a_type_outside_1_to_99_is_a_slip_and_is_sent_as_in_blitz3d(trio):
    ann, bob, _ = trio
    assert ann("type 99") == "1 "
    assert ann("type 0") == "1 SendNetMsg: the type should be from 1 to 99, not 0"
    assert ann("type 100").startswith("1 ")
    assert [bob("await"), bob("await")] == [f"{n} from Ann to <all>:odd" for n in (99, 100)]


@pytest.mark.parametrize("how", ["stop", "killed"])
def test_the_game_outlives_its_host(trio, launch, how):
    ann, bob, cy = trio
    ann("stop") if how == "stop" else ann.process.kill()
    assert bob("await") == cy("await") == "101 from <unknown> to <all>:"
    assert bob("await").startswith("102 ")
    dee = launch()
    assert dee("join Duel") == "1"
    assert {dee("await"), dee("await")} == {"100 from Bob to <all>:", "100 from Cy to <all>:"}
    assert cy("tell still here") == "1"
    assert bob("await") == dee("await") == "7 from Cy to <all>:still here"


def test_what_a_program_sends_just_before_it_ends_arrives(trio):
    ann, bob, _ = trio
    ann("burst 1500")
    assert [bob("await") for _ in range(1500)] == [
        f"1 from Ann to <all>:{n + 1}" for n in range(1500)
    ]
    assert bob("await").startswith("101 ")


def test_starting_can_fail_and_strangers_do_no_harm(launch, port):
    ann, bob = launch(), launch()
    assert bob("join Duel") == "0"
    assert ann("host Duel") == "2"
    assert bob("host Other") == bob("join Other") == "0"
    with socket.create_connection(("127.0.0.1", port), timeout=20) as stranger:
        stranger.sendall(b"GET / HTTP/1.0\r\n\r\n")
        assert stranger.recv(1) == b""
    assert bob("start\n").endswith(": 0")
    assert bob("start\n127.0.0.1").endswith(": 1")
    assert "already been started" in bob.error("host Duel")
    ann("stop")
    assert ann("start\nhost").endswith(": 2")
    ann("stop")
    assert "no network game has been started" in ann.error("poll")


@pytest.mark.parametrize("number", [0, -1, 1 << 15])
def test_a_host_that_gives_out_an_impossible_number_is_not_joined(launch, port, number):
    def welcome(server):
        with server.accept()[0] as link:
            link.sendall(struct.pack("<BiiiI", 2, number, 1, 0, 0))
            while link.recv(100):
                link.shutdown(socket.SHUT_WR)

    with socket.create_server(("127.0.0.1", port)) as server:
        threading.Thread(target=welcome, args=[server], daemon=True).start()
        assert launch()("join Duel") == "0"
