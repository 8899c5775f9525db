"""What a bad cable does to a frame."""


def damaged(data, chance):
    at = chance.randrange(2, len(data) - 2)
    return chance.choice(
        [
            data[:at],
            data[at:],
            data[:at] + data[at + 1 :],
            data[:at] + bytes([data[at] ^ 1 << chance.randrange(8)]) + data[at + 1 :],
            data[:at] + b"\xdb",
            chance.randbytes(chance.randrange(1, 80)),
        ]
    )
