"""The report of a --profile build."""

import os
import re
import subprocess

import systems


def report(folder, source):
    (folder / "game.bb").write_text(source)
    assert systems.current.build(folder / "game.bb", folder / "game", "--profile") == 0
    environment = {**os.environ, "BLITZLLVM_HEADLESS": "1"}
    process = subprocess.run(
        [folder / "game"], env=environment, capture_output=True, text=True, check=True
    )
    rows = re.findall(r"([\d.]+) ms +\d+%  (.*)", process.stderr)
    return process, {name: float(milliseconds) for milliseconds, name in rows}


def test_a_console_program_names_its_functions_and_commands(tmp_path):
    process, times = report(
        tmp_path,
        """
        Print Collatz(300000)
        Delay 50
        Function Collatz(count)
            For n = 1 To count
                x = n Mod 1000 + 1
                While x > 1
                    If x And 1 Then x = 3 * x + 1 Else x = x / 2
                    steps = steps + 1
                Wend
            Next
            Return steps
        End Function
        """,
    )
    assert process.stdout == f"{300 * 59542}\n"
    assert times["your functions"] >= times["function Collatz"] > 0
    assert times["asleep in Delay, a timer or the like"] > times["the engine"]
    assert times["Delay"] > 0
    assert times["the Python host"] == 0


def test_frames_leave_out_what_comes_before_and_after_them(tmp_path):
    process, times = report(
        tmp_path,
        """
        Graphics3D 256, 256, 0, 2
        CreateCamera() : MoveEntity CreateSphere(40), 0, 0, 2
        Delay 30
        For frame = 0 To 40 : RenderWorld : Flip : Next
        Delay 30
        """,
    )
    assert "then 40 frames of" in process.stderr
    assert times["RenderWorld"] > 0
    assert times["the Python host"] > 0
    assert times["waiting for the GPU or the display"] > 0
    assert "Delay" not in times
