"""Every declared command is called well, and then with each bad value: see tools/misuse."""

import re
import subprocess

import pytest
from tools.misuse.arguments import THINGS, bad_handles
from tools.misuse.cases import Call, declared_commands, fitting_call, single_cases
from tools.misuse.forgiven import Verdict, verdict
from tools.misuse.session import session
from tools.survey.trial import WITHOUT_NETWORK

COMMANDS = declared_commands()
STOPPERS = "RuntimeError", "MemoryAccessViolation"


@pytest.fixture
def running(tmp_path, debug):
    if subprocess.run([*WITHOUT_NETWORK, "true"], check=False).returncode:
        pytest.skip("needs user namespaces")
    with session(COMMANDS, tmp_path, ["-d"] if debug else []) as started:
        yield started


@pytest.mark.parametrize("debug", [False])
def test_every_call_gives_a_result_or_a_worded_error(running):
    """One test, because each process that shared the work would compile every shader again."""
    findings = []
    for command in COMMANDS:
        fitting, *bad = single_cases([command])
        # Otherwise the bad values would be tried on a call that fails for another reason.
        if any(outcome := running.run(fitting)) and command.name not in STOPPERS:
            findings.append(f"{fitting[-1]} needs a value in FITTING: {outcome}")
        findings += (f"{case[-1]}: {found}" for case in bad if (found := running.run(case).finding))
    assert findings == []


def calls_with_a_bad_handle():
    for command in COMMANDS:
        good = fitting_call(command).arguments
        for place, parameter in enumerate(command.parameters):
            for handle in bad_handles(parameter.kind) if parameter.kind in THINGS else ():
                call = Call(command, (*good[:place], handle, *good[place + 1 :]))
                yield call, verdict(parameter, handle)


@pytest.mark.parametrize("debug", [False, True])
def test_a_bad_handle_passes_only_where_the_table_says(running, debug):
    wrong, warned = [], set()
    for call, expected in calls_with_a_bad_handle():
        error, finding, warning = running.run([call])
        name = call.command.name
        place = r"misuse\.bb:\d+: "
        if debug and "is not locked; call LockBuffer" in error:
            continue  # a fast pixel command stopped at a buffer that does exist
        if expected == Verdict.ERROR or (debug and expected == Verdict.DEBUG_ERROR):
            right = re.search(rf"{place}error: {name}: [\w ]+ does not exist", error)
        elif debug and expected == Verdict.SLIP and name not in warned:
            right = not error and re.search(rf"{place}warning: {name}: \w+ does not exist", warning)
            warned.add(name)
        else:
            right = not error and "does not exist" not in warning
        if finding or not right:
            wrong.append(f"{call} is {expected.name}, but: {finding or error or warning}")
    assert wrong == []
