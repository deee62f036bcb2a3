/** SIMD, BLAS and native memory: the only package that uses the Vector API or a native library. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.loops;
