import asyncio

from harness.mcp.session import Session


async def test_warm_imports_are_freed_once_the_server_is_idle_and_never_during_a_call(monkeypatch):
    monkeypatch.setattr("harness.mcp.session._IDLE_SECONDS", 0)
    session, freed = Session(), asyncio.Event()

    async def free():
        freed.set()

    monkeypatch.setattr(session.attempts, "close", free)
    async with session.turn(print):
        pass
    async with session.turn(print):
        await asyncio.sleep(0.01)
        assert not freed.is_set()
    await freed.wait()
    await session.close()
