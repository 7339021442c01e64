"""A slow, breakable connection to a server on this machine."""

import asyncio
import threading
from contextlib import contextmanager, suppress


class Relay:
    def __init__(self, target_port, round_trip):
        self.target_port, self.delay = target_port, round_trip / 2
        self.loop = asyncio.new_event_loop()
        self.writers = []
        self.is_up = True
        self.answers_flow = asyncio.Event()
        self.answers_flow.set()
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        self.listener = self.run(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.sockets[0].getsockname()[1]}"

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(timeout=20)

    def cut(self):
        """Break every connection, and refuse new ones until `is_up` is set again."""
        self.is_up = False
        for writer in self.writers:
            self.loop.call_soon_threadsafe(writer.transport.abort)

    @contextmanager
    def answers_held(self):
        """The server hears the browser, but its answers arrive only afterwards."""

        async def hold():
            self.answers_flow.clear()

        self.run(hold())
        try:
            yield
        finally:
            self.loop.call_soon_threadsafe(self.answers_flow.set)

    async def _connect(self, from_browser, to_browser):
        if not self.is_up:
            to_browser.transport.abort()
            return
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.target_port)
        self.writers += [to_browser, to_server]
        await asyncio.gather(self._carry(from_browser, to_server), self._carry(from_server, to_browser, True))

    async def _carry(self, reader, writer, is_answer=False):
        def deliver(chunk):
            if not writer.is_closing():
                writer.write(chunk)

        with suppress(ConnectionError):
            while chunk := await reader.read(1 << 20):
                if is_answer:
                    await self.answers_flow.wait()
                self.loop.call_later(self.delay, deliver, chunk)
        await asyncio.sleep(self.delay)
        writer.close()

    async def close(self):
        self.listener.close()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)


@contextmanager
def relay(server, round_trip=0.0):
    """Yields a Relay, whose `url` reaches the server with `round_trip` seconds added."""
    link = Relay(server.port, round_trip)
    try:
        yield link
    finally:
        link.cut()
        link.run(link.close())
        link.loop.call_soon_threadsafe(link.loop.stop)
        link.thread.join()
        link.loop.close()
