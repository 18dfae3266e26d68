"""A kernel client that hears every reply, for running a notebook that has `Output` widgets."""

from jupyter_client.asynchronous.client import AsyncKernelClient
from traitlets import Type

# Its name differs in jupyter-client 7, which Colab has.
_Channel = AsyncKernelClient.class_traits()["shell_channel_class"].default_value


class _ShellChannel(_Channel):  # type: ignore[misc, valid-type]
    def send(self, msg: dict[str, object]) -> None:
        super().send(msg)
        # nbclient sends an Output's state while it awaits a cell's reply. That send can swallow the
        # signal of a reply that has come, and the wait never ends. Reading the events renews it.
        assert self.socket
        _ = self.socket.events


class Client(AsyncKernelClient):
    shell_channel_class = Type(_ShellChannel)
