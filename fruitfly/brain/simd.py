"""A 32-wide vector type for numba, and the few other machine instructions that the kernels need.

All of it is portable LLVM IR, which becomes AVX-512, AVX2 or NEON as the processor allows.
Nothing is bounds-checked.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from fruitfly.compiled import inner

WIDTH = 32
ALL_LANES = (1 << WIDTH) - 1
_INT = ir.IntType(32)
_BITS = ir.VectorType(ir.IntType(1), WIDTH)


class Vector(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(name=f"Vector({dtype})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Vector) -> None:
        super().__init__(manager, kind, ir.VectorType(manager.lookup(kind.dtype).get_value_type(), WIDTH))


def _address(context: Any, builder: Any, signature: Any, args: Any, of: Any = None) -> Any:
    """Of element args[1] of the contiguous array args[0], counted flat."""
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    pointer = builder.gep(data, [context.cast(builder, args[1], signature.args[1], types.intp)])
    return pointer if of is None else builder.bitcast(pointer, of.as_pointer())


def _as_vector(context: Any, builder: Any, value: Any, kind: Any, wanted: Vector) -> Any:
    """A scalar goes into every lane."""
    if isinstance(kind, Vector):
        return value
    blank = ir.Constant(context.get_value_type(wanted), ir.Undefined)
    first = builder.insert_element(blank, context.cast(builder, value, kind, wanted.dtype), _INT(0))
    return builder.shuffle_vector(first, blank, ir.Constant(ir.VectorType(_INT, WIDTH), None))


@intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = context.get_value_type(signature.return_type)
        return builder.load(_address(context, builder, signature, args, kind), align=1)

    return Vector(array.dtype)(array, index), emit


@intrinsic
def store(_: Any, array: Any, index: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        vector = _as_vector(context, builder, args[2], value, Vector(array.dtype))
        builder.store(vector, _address(context, builder, signature, args, vector.type), align=1)

    return types.void(array, index, value), emit


@intrinsic
def splat(_: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _as_vector(context, builder, args[0], value, signature.return_type)

    return Vector(value)(value), emit


@intrinsic
def convert(_: Any, vector: Any, to: Any) -> Any:
    """From signed integers to floats or to wider integers."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        instruction = builder.sitofp if isinstance(to.dtype, types.Float) else builder.sext
        return instruction(args[0], context.get_value_type(signature.return_type))

    return Vector(to.dtype)(vector, to), emit


@intrinsic
def select(_: Any, mask: Any, chosen: Any, other: Any) -> Any:
    """Lane k of `chosen` where bit k of `mask` is set, else of `other`."""
    kind = chosen if isinstance(chosen, Vector) else other

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = builder.bitcast(context.cast(builder, args[0], mask, types.uint32), _BITS)
        sides = (_as_vector(context, builder, args[k], signature.args[k], kind) for k in (1, 2))
        return builder.select(bits, *sides)

    return kind(mask, chosen, other), emit


def _define(symbol: Any, on_integers: Any, on_floats: Any = None, gives_mask: bool = False) -> None:
    """Gives `symbol(left, right)` its lane-by-lane meaning. One side may be a scalar."""

    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        kind = left if isinstance(left, Vector) else right

        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            instruction = on_floats if isinstance(kind.dtype, types.Float) else on_integers
            sides = (_as_vector(context, builder, args[k], signature.args[k], kind) for k in (0, 1))
            result = instruction(builder, *sides)
            return builder.bitcast(result, _INT) if gives_mask else result

        return (types.uint32 if gives_mask else kind)(left, right), emit

    @overload(symbol, jit_options={"_nrt": False, "forceinline": True})
    def _(left: Any, right: Any) -> Any:
        def implementation(left: Any, right: Any) -> Any:
            return apply(left, right)

        return implementation if isinstance(left, Vector) or isinstance(right, Vector) else None


_define(operator.add, ir.IRBuilder.add, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.mul, ir.IRBuilder.fmul)
_define(operator.truediv, None, ir.IRBuilder.fdiv)
_define(operator.xor, ir.IRBuilder.xor)
_define(operator.rshift, ir.IRBuilder.lshr)
_define(operator.lt, lambda b, x, y: b.icmp_unsigned("<", x, y), lambda b, x, y: b.fcmp_ordered("<", x, y), True)
_define(operator.gt, None, lambda b, x, y: b.fcmp_ordered(">", x, y), True)
_define(min, None, lambda b, x, y: b.select(b.fcmp_ordered("<", x, y), x, y))
_define(max, None, lambda b, x, y: b.select(b.fcmp_ordered(">", x, y), x, y))


@intrinsic
def sqrt(_: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = ir.FunctionType(args[0].type, [args[0].type])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.sqrt.v{WIDTH}f32"), args)

    return vector(vector), emit


@inner
def clip(vector: Any, low: Any, high: Any) -> Any:
    return min(max(vector, low), high)


@inner
def tanh(vector: Any) -> Any:
    """Lambert's continued fraction to seven terms: within 0.0001, and the same on every processor."""
    x = clip(vector, -4.97, 4.97)
    square = x * x
    above = 135135.0 + square * (17325.0 + square * (378.0 + square))
    below = 135135.0 + square * (62370.0 + square * (3150.0 + square * 28.0))
    return x * above / below


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        pointer = _address(context, builder, signature, args, ir.IntType(8))
        kind = ir.FunctionType(ir.VoidType(), [pointer.type, _INT, _INT, _INT])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [pointer, _INT(0), _INT(2), _INT(1)])

    return types.void(array, index), emit


@intrinsic
def add_to_pair(_: Any, array: Any, index: Any, count: Any, first: Any, second: Any) -> Any:
    """Adds count × (first, second) to two neighbouring doubles at once, and returns the first of them."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pair = ir.VectorType(ir.DoubleType(), 2)

        def pair_of(left: Any, right: Any) -> Any:
            half = builder.insert_element(ir.Constant(pair, ir.Undefined), left, _INT(0))
            return builder.insert_element(half, right, _INT(1))

        address = _address(context, builder, signature, args, pair)
        times = context.cast(builder, args[2], count, types.float64)
        total = builder.fadd(builder.load(address, align=8), builder.fmul(pair_of(times, times), pair_of(*args[3:])))
        builder.store(total, address, align=8)
        return builder.extract_element(total, _INT(0))

    return types.float64(array, index, count, first, second), emit


def _atomic(operation: str) -> Any:
    """An atomic update of array[index] that is also a memory barrier, and returns the value from before."""

    @intrinsic
    def update(_: Any, array: Any, index: Any, value: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            operand = context.cast(builder, args[2], value, array.dtype)
            return builder.atomic_rmw(operation, _address(context, builder, signature, args), operand, "seq_cst")

        return array.dtype(array, index, value), emit

    return update


fetch_add, fetch_max = _atomic("add"), _atomic("max")


@intrinsic
def peek(_: Any, array: Any, index: Any) -> Any:
    """Reads a 64-bit counter that other threads update."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load_atomic(_address(context, builder, signature, args), "acquire", 8)

    return array.dtype(array, index), emit


@intrinsic
def lowest_bit(_: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return mask(mask), emit
