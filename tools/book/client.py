"""Runs a notebook with no browser."""

from typing import Any

import nbclient


class NotebookClient(nbclient.NotebookClient):
    """Takes in what `interact` draws, but does not send it back to the kernel.

    nbclient sends it on the socket on which it is waiting for the cell's
    reply, and can then wait for ever.
    """

    def on_comm_open_jupyter_widget(self, msg: dict[str, Any]) -> Any:
        output = super().on_comm_open_jupyter_widget(msg)
        if output:
            output.sync_state = lambda: None
        return output
