"""What the protocol asks of a server towards its client, and pygls leaves to us."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcInvalidRequest, JsonRpcServerNotInitialized
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.json_rpc import RPCMessage, RPCNotification, RPCRequest

# A client that does not list the kinds it knows has only those of the protocol's first version.
OLDER_SYMBOLS = {
    lsp.SymbolKind.Struct: lsp.SymbolKind.Class,
    lsp.SymbolKind.Key: lsp.SymbolKind.Constant,
}
OLDER_COMPLETIONS = {
    lsp.CompletionItemKind.Constant: lsp.CompletionItemKind.Value,
    lsp.CompletionItemKind.Folder: lsp.CompletionItemKind.File,
    lsp.CompletionItemKind.Struct: lsp.CompletionItemKind.Class,
}


class Protocol(LanguageServerProtocol):
    """Serves only between `initialize` and `shutdown`."""

    is_initialized = is_shut_down = False

    def handle_message(self, message: RPCMessage) -> None:
        method = message.method if isinstance(message, RPCNotification) else None
        self.is_initialized |= method == lsp.INITIALIZE
        if method in (None, lsp.EXIT) or (self.is_initialized and not self.is_shut_down):
            self.is_shut_down |= method == lsp.SHUTDOWN
            super().handle_message(message)
        elif isinstance(message, RPCRequest):
            error = JsonRpcInvalidRequest() if self.is_shut_down else JsonRpcServerNotInitialized()
            self._send_response(message.id, error=error.to_response_error())

    def client_has(self, capability: str) -> Any:
        try:
            return attrgetter(capability)(self.client_capabilities)
        except AttributeError:
            return None

    def fit_kinds(self, items: Iterable[Any], capability: str, older: dict[Any, Any]) -> None:
        for item in () if self.client_has(f"{capability}.value_set") else items:
            item.kind = older.get(item.kind, item.kind)
            self.fit_kinds(getattr(item, "children", None) or (), capability, older)
