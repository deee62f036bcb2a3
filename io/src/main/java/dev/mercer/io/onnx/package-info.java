/** Models as ONNX graphs of standard operators. */
@org.jspecify.annotations.NullMarked
package dev.mercer.io.onnx;
