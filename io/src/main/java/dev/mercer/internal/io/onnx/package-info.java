/** Builds the ONNX graph of a model from standard operators. */
@NullMarked
package dev.mercer.internal.io.onnx;

import org.jspecify.annotations.NullMarked;
