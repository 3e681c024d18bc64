"""What each reduction does to one element, as C, and which built-in types it serves."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Reduction:
    """`body` updates *a from *b, which point to unaligned values of `element`."""

    op: str
    name: str
    element: str
    body: str
    builtins: tuple[str, ...]
    width: int = 0  # in bytes, if vectors of such elements are worth having
    is_pair: bool = False

    def short_rows(self) -> range:
        """The row lengths that get a loop of their own: only the commonest reductions have any."""
        return range(2, 9) if self.op == "SUM" and self.width >= 4 else range(0)


def ordering(value: str = "{}") -> dict[str, str]:
    """The destination stays only if it wins outright, so a NaN on either side gives the source."""
    a, b = value.format("*a"), value.format("*b")
    return {"MIN": f"{a} < {b} ? *a : *b", "MAX": f"{a} > {b} ? *a : *b"}


def integers() -> Iterator[Reduction]:
    for width in (1, 2, 4, 8):
        bits = 8 * width
        signed, unsigned = f"I{bits}", f"U{bits}"
        # Unsigned arithmetic wraps, and gives a signed type's bits as well.
        either_sign = {
            "SUM": "*a + *b",
            "PROD": "1U * *a * *b",
            "LAND": "(*a != 0) & (*b != 0)",
            "LOR": "(*a | *b) != 0",
            "LXOR": "!*a != !*b",
            "BAND": "*a & *b",
            "BOR": "*a | *b",
            "BXOR": "*a ^ *b",
        }
        for op, value in either_sign.items():
            also = {"L": ("BOOL",), "B": ("BYTE",)}.get(op[0], ()) if width == 1 else ()
            element = f"uint{bits}_t"
            body = f"*a = ({element})({value});"
            yield Reduction(op, f"x{bits}", element, body, (signed, unsigned, *also), width)
        for builtin, element in ((signed, f"int{bits}_t"), (unsigned, f"uint{bits}_t")):
            for op, value in ordering().items():
                body = f"*a = ({element})({value});"
                yield Reduction(op, builtin.lower(), element, body, (builtin,), width)


def halves() -> Iterator[Reduction]:
    for name in ("f16", "bf16"):
        widened = f"pki_from_{name}({{}})"
        a, b = widened.format("*a"), widened.format("*b")
        values = {"SUM": f"pki_to_{name}({a} + {b})", "PROD": f"pki_to_{name}({a} * {b})"}
        for op, value in (values | ordering(widened)).items():
            yield Reduction(op, name, "uint16_t", f"*a = (uint16_t)({value});", (name.upper(),), 2)


def reals_and_complex() -> Iterator[Reduction]:
    for element, width in (("float", 4), ("double", 8), ("long double", 0)):
        real = element.upper().replace(" ", "_")
        name, complex_type = real.lower(), f"{real}_COMPLEX"
        for op, value in ({"SUM": "*a + *b", "PROD": "*a * *b"} | ordering()).items():
            builtins = (real, complex_type) if op == "SUM" else (real,)
            yield Reduction(op, name, element, f"*a = {value};", builtins, width)
        product = (
            f"const {element} re = a->re * b->re - a->im * b->im, "
            "im = a->re * b->im + a->im * b->re; a->re = re, a->im = im;"
        )
        parts = f"struct __attribute__((packed, may_alias)) {{ {element} re, im; }}"
        yield Reduction("PROD", complex_type.lower(), parts, product, (complex_type,))


def locations() -> Iterator[Reduction]:
    for value in ("float", "double", "long", "int", "short", "long double"):
        builtin = "2INT" if value == "int" else f"{value.upper().replace(' ', '_')}_INT"
        pair = f"struct __attribute__((packed, may_alias)) {{ {value} value; int index; }}"
        for op, beats in (("MINLOC", "<"), ("MAXLOC", ">")):
            stays = f"a->value {beats} b->value || (a->value == b->value && a->index <= b->index)"
            body = f"if (!({stays})) memcpy(a, b, sizeof *a);"
            yield Reduction(op, builtin.lower(), pair, body, (builtin,), is_pair=True)


REDUCTIONS = (*integers(), *halves(), *reals_and_complex(), *locations())
