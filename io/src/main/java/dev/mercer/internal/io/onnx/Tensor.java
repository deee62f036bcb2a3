package dev.mercer.internal.io.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.util.List;

/** A value in a {@link Graph}. Each method adds the nodes that compute its result; shapes broadcast as in NumPy. */
record Tensor(Graph graph, String name) {
    Tensor apply(String operator, AttributeProto... attributes) {
        return graph.apply(operator, List.of(this), attributes);
    }

    Tensor apply(String operator, Tensor other, AttributeProto... attributes) {
        return graph.apply(operator, List.of(this, other), attributes);
    }

    Tensor plus(Tensor other) {
        return apply("Add", other);
    }

    Tensor plus(double constant) {
        return constant == 0 ? this : plus(graph.scalar(constant));
    }

    Tensor minus(Tensor other) {
        return apply("Sub", other);
    }

    Tensor times(Tensor other) {
        return apply("Mul", other);
    }

    Tensor times(double constant) {
        return constant == 1 ? this : times(graph.scalar(constant));
    }

    Tensor over(Tensor other) {
        return apply("Div", other);
    }

    Tensor exp() {
        return apply("Exp");
    }

    Tensor clipped(double least, double most) {
        return graph.apply("Clip", List.of(this, graph.scalar(least), graph.scalar(most)));
    }

    /** The matrix product. Not MatMul, into which ONNX Runtime folds a neighbouring factor as a float. */
    Tensor product(Tensor other) {
        return apply("Gemm", other);
    }

    /** The sums along an axis, which stays with a length of 1. */
    Tensor sum(int axis) {
        return apply("ReduceSum", graph.integers(axis));
    }

    /** The listed rows along axis 0, or columns along axis 1. */
    Tensor select(int axis, int... indices) {
        return apply("Gather", graph.integers(indices), Graph.attribute("axis", axis));
    }

    /** The entries or rows from {@code start} up to {@code end}, each a vector of one integer. */
    Tensor slice(Tensor start, Tensor end) {
        return graph.apply("Slice", List.of(this, start, end));
    }

    /** The entries of this vector, or rows of this matrix, at each of the integers in {@code indices}, in their shape. */
    Tensor at(Tensor indices) {
        return apply("Gather", indices);
    }

    /** For each row, the index of the first of its largest cells. */
    Tensor leader() {
        return apply("ArgMax", Graph.attribute("axis", 1));
    }

    Tensor reshaped(int... shape) {
        return apply("Reshape", graph.integers(shape));
    }

    Tensor as(DataType type) {
        return apply("Cast", Graph.attribute("to", type.getNumber()));
    }

    Tensor isEqualTo(Tensor other) {
        return apply("Equal", other);
    }

    /** 1 where this condition holds, and 0 elsewhere. */
    Tensor indicator() {
        return as(DataType.DOUBLE);
    }

    /** {@code yes} where this condition holds, and {@code no} elsewhere. */
    Tensor choose(Tensor yes, Tensor no) {
        return graph.apply("Where", List.of(this, yes, no));
    }
}
