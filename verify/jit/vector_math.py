"""Compiles exp, tanh, pow and their like as calls of glibc's vector library, where there is one.

A lone number goes through the vector function too, so a result never depends on how LLVM
happened to cut a loop.
"""

import ctypes
import functools

import numba
from llvmlite import binding as llvm

_TRIGONOMETRIC = ("sin", "cos", "tan", "asin", "acos", "atan")
_OF_ONE = ("exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "erf", "erfc")
ARGUMENTS = {
    **dict.fromkeys((*_OF_ONE, *_TRIGONOMETRIC, *(f"{name}h" for name in _TRIGONOMETRIC)), 1),
    **dict.fromkeys(("pow", "hypot", "atan2"), 2),
}
FOUR, EIGHT, PURE = "<4 x double>", "<8 x double>", "memory(none) nounwind willreturn"


def redirect(module: llvm.ModuleRef) -> list[str]:
    """Rename the module's functions that the library has, and return their new definitions."""
    definitions = []
    for function in list(module.functions):
        name = function.name.removeprefix("llvm.").removesuffix(".f64")
        if function.is_declaration and name in ARGUMENTS and (symbol := library_symbol(name)):
            function.name = f"wide.{function.name}"
            definitions.append(_definition(function.name, symbol, ARGUMENTS[name]))
    return definitions


def with_square_root_instruction(code: str) -> str:
    """Numba compiles np.sqrt as a call of the C library, which LLVM does not vectorise."""
    if "declare double @sqrt(" not in code:
        return code
    declaration = "" if "@llvm.sqrt.f64(" in code else "declare double @llvm.sqrt.f64(double)\n"
    return code.replace("call double @sqrt(", "call double @llvm.sqrt.f64(") + declaration


@functools.cache
def library_symbol(name: str) -> str | None:
    """The function for four numbers at a time, which is the same on all processors with AVX2."""
    symbol = f"_ZGVdN4{'v' * ARGUMENTS[name]}_{name}"
    if not has_feature("avx2"):
        return None
    try:
        function = ctypes.CDLL("libmvec.so.1")[symbol]
    except OSError, AttributeError:
        return None
    llvm.add_symbol(symbol, ctypes.cast(function, ctypes.c_void_p).value)
    return symbol


@functools.cache
def has_feature(name: str) -> bool:
    """Whether the processor that Numba compiles for has it; the user may have named another."""
    features = numba.config.CPU_FEATURES
    return f"+{name}" in (llvm.get_host_cpu_features().flatten() if features is None else features)


def _definition(name: str, symbol: str, count: int) -> str:
    """`name` for one number, and for those of four or eight that are wanted.

    The others are replaced by 0.5, since the library is slow outside a function's domain.
    """

    def each(text: str, between: str = ", ") -> str:
        return between.join(text.replace("#", str(k)) for k in range(count))

    def half(of: str, first: int) -> str:
        return f"shufflevector {of}, {of}, {_places(first, 4)}"

    def on_half(k: int) -> str:
        return f"""
            %wanted{k} = {half("<8 x i1> %wanted", 4 * k)}
            {each(f"%x#.{k} = {half(f'{EIGHT} %x#', 4 * k)}", " ")}
            %y{k} = call {FOUR} @{name}.4({each(f"{FOUR} %x#.{k}")}, <4 x i1> %wanted{k})"""

    harmless = f"{FOUR} splat (double 0.5)"
    variants = ",".join(f"_ZGV_LLVM_M{n}{'v' * count}_{name}({name}.{n})" for n in (4, 8))
    return f"""
        declare {FOUR} @{symbol}({each(FOUR)}) {PURE}

        define double @{name}({each("double %x#")})
                noinline speculatable {PURE} "vector-function-abi-variant"="{variants}" {{
            {each(f"%safe# = insertelement {harmless}, double %x#, i32 0", " ")}
            %four = call {FOUR} @{symbol}({each(f"{FOUR} %safe#")})
            %y = extractelement {FOUR} %four, i32 0
            ret double %y
        }}

        define {FOUR} @{name}.4({each(f"{FOUR} %x#")}, <4 x i1> %wanted) {PURE} {{
            %any = call i1 @llvm.vector.reduce.or.v4i1(<4 x i1> %wanted)
            br i1 %any, label %work, label %skip
        work:
            {each(f"%safe# = select <4 x i1> %wanted, {FOUR} %x#, {harmless}", " ")}
            %y = call {FOUR} @{symbol}({each(f"{FOUR} %safe#")})
            ret {FOUR} %y
        skip:
            ret {FOUR} %x0
        }}

        define {EIGHT} @{name}.8({each(f"{EIGHT} %x#")}, <8 x i1> %wanted) {PURE} {{
            {on_half(0)}
            {on_half(1)}
            %y = shufflevector {FOUR} %y0, {FOUR} %y1, {_places(0, 8)}
            ret {EIGHT} %y
        }}
    """


def _places(first: int, count: int) -> str:
    return f"<{count} x i32> <{', '.join(f'i32 {first + k}' for k in range(count))}>"
