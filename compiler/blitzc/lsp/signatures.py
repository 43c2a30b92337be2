"""The parameters of the call that is being typed."""

from lsprotocol import types as lsp

from blitzc.help import explain
from blitzc.lsp.descriptions import Signature, signatures_of, topic_text
from blitzc.lsp.documents import Units
from blitzc.lsp.unfinished import UnfinishedLine


def signature_help(line: UnfinishedLine, units: Units | None) -> lsp.SignatureHelp | None:
    """Without `units`, the editor takes no offsets."""
    callee, argument = line.open_call()
    if not callee or line.is_in_comment:
        return None
    signatures = signatures_of(line.snapshot, callee)
    fitting = (index for index, each in enumerate(signatures) if argument < len(each.parameters))
    return lsp.SignatureHelp(
        [shown(each, units) for each in signatures], next(fitting, 0), argument
    )


def shown(signature: Signature, units: Units | None) -> lsp.SignatureInformation:
    """Parameters go by their offsets, since the text of one may be part of another's."""
    start, parameters = len(signature.head), []
    for parameter, meaning in zip(signature.parameters, meanings(signature), strict=True):
        end = start + (units.length(parameter) if units else 0)
        parameters.append(lsp.ParameterInformation((start, end) if units else parameter, meaning))
        start = end + len(", ")
    return lsp.SignatureInformation(signature.code, signature.documentation or None, parameters)


def meanings(signature: Signature) -> list[str | None]:
    """Return what the reference says of each parameter."""
    if not (command := signature.command):
        return [None] * len(signature.parameters)
    texts = {name: topic_text(each) for each in explain(command).parameters for name in each.names}
    return [texts.get(parameter.name) for parameter in command.parameters]
