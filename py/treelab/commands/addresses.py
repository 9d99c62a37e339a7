"""The addresses at which a server can be reached."""

from ipaddress import ip_address, ip_network

EVERY_INTERFACE = ("0.0.0.0", "::", "*", "")

_OFTEN_VIRTUAL = ip_network("172.16.0.0/12")  # where Docker and WSL put their own networks


def addresses_of(host: str, port: int) -> list[str]:
    """Return the addresses to hand out for a server on some host, the likeliest first."""
    names = [host]
    if host in EVERY_INTERFACE:  # which no other machine can dial
        names = _own_numbers(6 if host == "::" else 4) or ["localhost"]
    return [f"http://{f'[{name}]' if ':' in name else name}:{port}/" for name in names]


def _own_numbers(version: int) -> list[str]:
    """Return this computer's addresses on its networks."""
    import ifaddr

    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    numbers = [ip_address(each if isinstance(each, str) else each[0]) for each in found]
    usable = [n for n in numbers if n.version == version and not (n.is_loopback or n.is_link_local)]
    return [str(number) for number in sorted(usable, key=lambda number: number in _OFTEN_VIRTUAL)]
