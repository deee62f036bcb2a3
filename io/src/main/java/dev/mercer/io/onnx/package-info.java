/** Models as ONNX graphs of standard operators. */
@NullMarked
package dev.mercer.io.onnx;

import org.jspecify.annotations.NullMarked;
