"""Finite fields. An element is an integer whose digits in base p are a polynomial's terms."""


class FiniteField:
    def __init__(self, prime: int, order: int) -> None:
        self.prime, self.order = prime, order
        tried = (self._powers_of_x(rest) for rest in range(1, order) if rest % prime)
        self._powers = next(powers for powers in tried if len(powers) == order - 1)
        self._logs = {power: log for log, power in enumerate(self._powers)}

    def add(self, a: int, b: int, times: int = 1) -> int:
        """`a`, with `b` added a whole number of times."""
        total, unit = 0, 1
        while unit < self.order:
            total += (a // unit + b // unit * times) % self.prime * unit
            unit *= self.prime
        return total

    def multiply(self, a: int, b: int) -> int:
        return self._powers[(self._logs[a] + self._logs[b]) % (self.order - 1)] if a and b else 0

    def _powers_of_x(self, rest: int) -> list[int]:
        """With x to the degree taken as `rest`. If they reach every element, that is a field."""
        powers = [1]
        while True:
            carried, shifted = divmod(powers[-1] * self.prime, self.order)
            if (power := self.add(shifted, rest, carried)) == 1:
                return powers
            powers.append(power)


def fields_of(number: int) -> list[FiniteField]:
    """One field for each prime in `number`, such that their orders multiply to it."""
    fields = []
    for prime in range(2, number + 1):
        order = 1
        while number % prime == 0:
            number, order = number // prime, order * prime
        if order > 1:
            fields.append(FiniteField(prime, order))
    return fields
