"""The server as a process, through real clients."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from conversation import Conversation

SERVER = [sys.executable, "-m", "blitzc", "--lsp"]
MAIN = 'Include "part.bb"\nGlobal score\nPrint "😀" + Add(1)\n'
PART = "Function Add(n)\n    score = score + n\nEnd Function\n"


@pytest_lsp.fixture(config=pytest_lsp.ClientServerConfig(server_command=[*SERVER, "--stdio"]))
async def client(lsp_client: pytest_lsp.LanguageClient):
    lsp_client.feature(lsp.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
    yield
    await lsp_client.shutdown_session()


async def messages(client, path, *, count):
    """Wait until a file has so many diagnostics."""
    async with asyncio.timeout(60):
        while len(client.diagnostics.get(path.as_uri(), [None] * 9)) != count:
            await asyncio.sleep(0.01)
    return [each.message for each in client.diagnostics[path.as_uri()]]


@pytest.mark.asyncio
@pytest.mark.parametrize(("editor", "column"), [("visual-studio-code", 13), ("neovim@v0.11", 15)])
async def test_a_session(client, tmp_path, editor, column):
    main, part = tmp_path / "main.bb", tmp_path / "part.bb"
    main.write_text(MAIN, encoding="utf-8-sig")
    part.write_text(PART)
    await client.initialize_session(lsp.InitializeParams(pytest_lsp.client_capabilities(editor)))
    document = lsp.TextDocumentIdentifier(part.as_uri())

    def edit(text, version):
        change = lsp.TextDocumentContentChangeWholeDocument(text)
        identifier = lsp.VersionedTextDocumentIdentifier(version=version, uri=document.uri)
        client.text_document_did_change(lsp.DidChangeTextDocumentParams(identifier, [change]))

    item = lsp.TextDocumentItem(document.uri, "blitzbasic", 1, PART)
    client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
    await messages(client, part, count=0)

    edit(PART.replace("+ n", "+ Sinn(sco"), 2)
    at_end = {"text_document": document, "position": lsp.Position(1, 28)}
    completion = await client.text_document_completion_async(lsp.CompletionParams(**at_end))
    assert completion.items[0].label == "score"
    assert await messages(client, part, count=1) == ["expected ')', not the end of the line"]
    with pytest.raises(JsonRpcException, match="syntax error"):
        await client.text_document_rename_async(
            lsp.RenameParams(document, lsp.Position(0, 9), "Sum")
        )

    edit(PART.replace("+ n", "+ Sinn(n)"), 3)
    line = lsp.Range(lsp.Position(1, 0), lsp.Position(1, 0))
    (fix,) = await client.text_document_code_action_async(
        lsp.CodeActionParams(document, line, lsp.CodeActionContext([]))
    )
    assert fix.title == "Change to 'Sin'"

    edit(PART.replace("+ n", "+ Sin(n)"), 4)
    in_call = {"text_document": document, "position": lsp.Position(1, 24)}
    shown = await client.text_document_signature_help_async(lsp.SignatureHelpParams(**in_call))
    assert shown.signatures[0].label == "Sin#(degrees#)"
    on_score = {"text_document": document, "position": lsp.Position(1, 5)}
    hover = await client.text_document_hover_async(lsp.HoverParams(**on_score))
    assert hover.contents.value == "```blitzbasic\nGlobal score\n```"
    found = await client.text_document_definition_async(lsp.DefinitionParams(**on_score))
    assert (found.uri, found.range.start) == (main.as_uri(), lsp.Position(1, 7))
    uses = await client.text_document_references_async(
        lsp.ReferenceParams(context=lsp.ReferenceContext(True), **on_score)
    )
    assert len(uses) == 3
    assert (
        len(
            await client.text_document_document_highlight_async(
                lsp.DocumentHighlightParams(**on_score)
            )
        )
        == 2
    )
    (symbol,) = await client.text_document_document_symbol_async(lsp.DocumentSymbolParams(document))
    assert (symbol.name, symbol.detail) == ("Add", "(n)")
    assert [
        each.name for each in await client.workspace_symbol_async(lsp.WorkspaceSymbolParams("sco"))
    ] == ["score"]
    (fold,) = await client.text_document_folding_range_async(lsp.FoldingRangeParams(document))
    assert (fold.start_line, fold.end_line) == (0, 1)
    every = await client.text_document_semantic_tokens_full_async(
        lsp.SemanticTokensParams(document)
    )
    second = lsp.Range(lsp.Position(1, 0), lsp.Position(2, 0))
    some = await client.text_document_semantic_tokens_range_async(
        lsp.SemanticTokensRangeParams(document, second)
    )
    assert (len(every.data) // 5, len(some.data) // 5) == (8, 4)

    line_0 = lsp.Range(lsp.Position(0, 0), lsp.Position(0, 3))
    tabs = lsp.FormattingOptions(4, insert_spaces=False)
    (tabbed,) = await client.text_document_formatting_async(
        lsp.DocumentFormattingParams(document, tabs)
    )
    assert tabbed.new_text == "\tscore = score + Sin(n)"
    assert not await client.text_document_range_formatting_async(
        lsp.DocumentRangeFormattingParams(document, line_0, tabs)
    )

    # Another program changes a file, and nobody tells the server.
    main.write_text(f"\n{MAIN}", encoding="utf-8-sig")
    renamed = await client.text_document_rename_async(
        lsp.RenameParams(document, lsp.Position(0, 9), "Sum")
    )
    assert renamed.changes[main.as_uri()][0].range.start == lsp.Position(3, column)

    main.write_text(f"{MAIN}Print 1 Lor 2", encoding="utf-8-sig")
    client.text_document_did_save(lsp.DidSaveTextDocumentParams(document))
    assert "--dialect tss" in (await messages(client, main, count=1))[0]
    await client.workspace_execute_command_async(
        lsp.ExecuteCommandParams(
            "blitzc.addSetting", arguments=[str(main.resolve()), "dialect", "tss"]
        )
    )
    await messages(client, main, count=0)

    item = lsp.TextDocumentItem("untitled:Untitled-1", "blitzbasic", 1, "Flipp")
    client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
    await client.workspace_symbol_async(lsp.WorkspaceSymbolParams(""))
    assert "'Flip'" in client.diagnostics[item.uri][0].message
    client.text_document_did_close(
        lsp.DidCloseTextDocumentParams(lsp.TextDocumentIdentifier(item.uri))
    )
    await client.workspace_symbol_async(lsp.WorkspaceSymbolParams(""))
    assert not client.diagnostics[item.uri]
    assert not client.messages


def test_the_server_serves_between_initialize_and_shutdown():
    with Conversation(SERVER) as server:
        search = "workspace/symbol", {"query": ""}
        assert server.ask(*search)["code"] == -32002
        server.tell("textDocument/didClose", {"textDocument": {"uri": "file:///a.bb"}})
        server.ask("initialize", {"capabilities": {}})
        assert server.ask(*search) == []
        server.ask("shutdown")
        assert server.ask(*search)["code"] == -32600
        assert server.end() == (0, b"")


def test_a_client_without_capabilities_gets_only_the_oldest_forms(tmp_path):
    with Conversation(SERVER) as server:
        server.ask("initialize", {"capabilities": {}})
        text = "Type Ship\nEnd Type\ns.Ship = New Ship\nPrint Sin(Sinn(1))"
        document = server.open((tmp_path / "main.bb").as_uri(), text)

        def at(line, character):
            return document | {"position": {"line": line, "character": character}}

        [signature] = server.ask("textDocument/signatureHelp", at(3, 10))["signatures"]
        assert signature["parameters"][0]["label"] == "degrees#"
        [item] = server.ask("textDocument/completion", at(2, 15))["items"]
        assert item["kind"] == lsp.CompletionItemKind.Class
        [symbol] = server.ask("textDocument/documentSymbol", document)
        assert symbol["kind"] == lsp.SymbolKind.Class
        part = {"start": at(3, 7)["position"], "end": at(3, 8)["position"]}
        fixes = document | {"range": part, "context": {"diagnostics": []}}
        assert server.ask("textDocument/codeAction", fixes) == []
        colours = server.ask("textDocument/semanticTokens/range", document | {"range": part})
        assert colours["data"][-5:-2] == [0, 6, 3]  # the Sin that the range is inside


def test_a_file_keeps_its_errors_however_its_uri_is_spelled(tmp_path):
    (tmp_path / "main.bb").write_text('Include "part(1).bb"')
    (tmp_path / "part(1).bb").write_text("Flipp")
    with Conversation(SERVER) as server:
        server.ask("initialize", {"capabilities": {}})
        server.open(f"{tmp_path.as_uri()}/main.bb", 'Include "part(1).bb"')
        uri = f"{tmp_path.as_uri()}/part(1).bb"
        assert len(server.problems(uri)) == 1
        document = server.open(uri, "Flipp")
        assert len(server.problems(uri)) == 1
        server.tell("textDocument/didClose", document)
        assert len(server.problems(uri)) == 1


def test_the_server_ends_with_its_input():
    assert subprocess.run(SERVER, input=b"", capture_output=True, timeout=60).returncode == 1


@pytest.mark.skipif(not shutil.which("nvim"), reason="needs Neovim")
def test_neovim(tmp_path):
    (tmp_path / "main.bb").write_text(MAIN, encoding="utf-8-sig")
    (tmp_path / "part.bb").write_text(PART)
    script = Path(__file__).with_name("neovim.lua")
    homes = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CACHE", "STATE", "DATA")}
    neovim = subprocess.run(
        ["nvim", "--headless", "--clean", "-n", "part.bb", "-S", script],
        cwd=tmp_path,
        env={**os.environ, **homes, "SERVER": json.dumps(SERVER)},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert neovim.returncode == 0, neovim.stderr
    assert json.loads(neovim.stdout) == {
        "error": "there is no function or command 'Sinn'; did you mean 'Sin'?",
        "column": 12,
        "completion": "score",
    }
    assert (tmp_path / "main.bb").read_text("utf-8-sig") == MAIN.replace("Add", "Sum")
    assert (
        tmp_path / "part.bb"
    ).read_text() == "Function Sum(n)\n    score = Sin(score)\nEnd Function\n"
