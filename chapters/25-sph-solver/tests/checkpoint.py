"""Reads the solver's checkpoints, and writes formats 2 and 3, as docs/sph.md describes them."""

import io
import struct
from dataclasses import dataclass, field

MAGIC = b"SPHSTATE"
EMPTY = 0xCBF29CE484222325
CODES = {"f4": "f", "f8": "d", "u2": "H", "u4": "I", "u8": "Q", "i8": "q"}
HEADERS = {2: struct.Struct("<8s4I"), 3: struct.Struct("<8s10I")}
PARTS = {2: 2, 3: 4}
LABEL = struct.Struct("<24s4sI")


def fnv_1a(data):
    """The checksum of format 1, and of the files in the manifest."""
    total = EMPTY
    for byte in data:
        total = (total ^ byte) * 0x100000001B3 % 2**64
    return total


def sealed(part):
    """A part of a file of format 2 or 3, followed by its checksum."""
    total = EMPTY
    for (word,) in struct.iter_unpack("<Q", part + bytes(-len(part) % 8)):
        total = (total ^ word) * 0x9E3779B97F4A7C15 % 2**64
        total ^= total >> 32
    return part + struct.pack("<Q", total)


def record_of(fields):
    return struct.Struct("<" + "".join(f"{count}{CODES[kind]}" for kind, count in fields.values()))


def unpack(fields, data):
    """A dict for each record. A field of several components is a tuple."""
    for numbers in map(iter, record_of(fields).iter_unpack(data)):
        yield {
            name: next(numbers) if count == 1 else tuple(next(numbers) for _ in range(count))
            for name, (_, count) in fields.items()
        }


def pack(fields, record):
    values = ([record[name]] if n == 1 else record[name] for name, (_, n) in fields.items())
    return record_of(fields).pack(*(number for value in values for number in value))


@dataclass
class Checkpoint:
    state_fields: dict  # from name to (type, components)
    particle_fields: dict
    state: dict
    particles: list
    body_fields: dict = field(default_factory=dict)
    opening_fields: dict = field(default_factory=dict)
    bodies: list = field(default_factory=list)
    openings: list = field(default_factory=list)
    version: int = 3

    def __bytes__(self):
        parts = [
            (self.state_fields, [self.state]),
            (self.particle_fields, self.particles),
            (self.body_fields, self.bodies),
            (self.opening_fields, self.openings),
        ][: PARTS[self.version]]
        widths = [len(fields) for fields, _ in parts]
        lengths = [len(records) for _, records in parts]
        counts = [*widths, lengths[1]] if self.version == 2 else [0, *widths, *lengths]
        labels = b"".join(
            LABEL.pack(name.encode(), kind.encode(), count)
            for fields, _ in parts
            for name, (kind, count) in fields.items()
        )
        header = HEADERS[self.version].pack(MAGIC, self.version, *counts)
        return sealed(header + labels) + b"".join(
            sealed(b"".join(pack(fields, record) for record in records))
            for fields, records in parts
        )


def read_labels(file, count):
    return {
        name.rstrip(b"\0").decode(): (kind.rstrip(b"\0").decode(), components)
        for name, kind, components in LABEL.iter_unpack(file.read(count * LABEL.size))
    }


def read_records(file, fields, count):
    file.read(8)  # the checksum of the part before
    return list(unpack(fields, file.read(count * record_of(fields).size))) if count else []


def read(path):
    data = path.read_bytes()
    file, header = io.BytesIO(data), HEADERS[data[8]]
    magic, version, *counts = header.unpack(file.read(header.size))
    assert magic == MAGIC
    if version == 2:
        counts = [0, *counts[:2], 0, 0, 1, counts[2], 0, 0]
    fields = [read_labels(file, count) for count in counts[1:5]]
    (state,), particles, *rest = (
        read_records(file, *part) for part in zip(fields, counts[5:], strict=True)
    )
    found = Checkpoint(*fields[:2], state, particles, *fields[2:], *rest, version)
    assert bytes(found) == data, "a checksum, or a count of records, is wrong"
    return found


def read_format_1(path):
    """The state and the particles, lost ones included, under format 2's names."""
    data = path.read_bytes()
    real = f"f{data[12]}"
    header = {"fingerprint": ("u8", 1), "n": ("u4", 1), "on_gpu": ("u4", 1)}
    header |= dict.fromkeys(("time", "dt", "old_dt"), ("f8", 1))
    header |= {"steps": ("u8", 1), "blown": ("u8", 1), "lost": ("u4", 1), "unused": ("u4", 1)}
    sums = "table_bytes", "table_checksum", "list_bytes", "list_checksum", "probes_checksum"
    header |= dict.fromkeys(sums, ("u8", 1))
    header |= dict.fromkeys(("result_count", "result_next_step"), ("u8", 3))
    particle = {"position": ("f8", 3), "kind": ("u4", 1), "unused": ("u4", 1)}
    particle |= {"velocity": (real, 3), "density": (real, 1)}
    particle |= {"old_velocity": (real, 3), "old_density": (real, 1)}
    (state,) = unpack(header, data[16:168])
    return Checkpoint(header, particle, state, list(unpack(particle, data[184:])))
