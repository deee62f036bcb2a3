/** Builds the ONNX graph of a model from standard operators. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.io.onnx;
