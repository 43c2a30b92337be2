"""Every declared command is called well, and then with each bad value: see tools/misuse."""

import subprocess

import pytest
from tools.misuse.cases import Call, declared_commands, single_cases
from tools.misuse.session import session
from tools.survey.trial import WITHOUT_NETWORK

COMMANDS = declared_commands()


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    if subprocess.run([*WITHOUT_NETWORK, "true"], check=False).returncode:
        pytest.skip("needs user namespaces")
    with session(COMMANDS, tmp_path_factory.mktemp("misuse"), []) as started:
        yield started


def test_every_call_gives_a_result_or_a_worded_error(running):
    """One test, because each process that shared the work would compile every shader again."""
    findings = []
    for command in COMMANDS:
        fitting, *bad = single_cases([command])
        # Otherwise the bad values would be tried on a call that fails for another reason.
        if any(outcome := running.run(fitting)) and command.name != "RuntimeError":
            findings.append(f"{fitting[-1]} needs a value in FITTING: {outcome}")
        findings += (f"{case[-1]}: {found}" for case in bad if (found := running.run(case).finding))

    by_name = {command.name: command for command in COMMANDS}
    stale = running.run([Call(by_name["EntityX"], ("StaleEntity()", "0"))])
    assert stale == ("error: EntityX: entity does not exist: it has been freed\n", "")
    assert findings == []
