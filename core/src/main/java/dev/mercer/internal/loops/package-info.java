/** SIMD, BLAS and native memory: the only package that uses the Vector API or a native library. */
@NullMarked
package dev.mercer.internal.loops;

import org.jspecify.annotations.NullMarked;
