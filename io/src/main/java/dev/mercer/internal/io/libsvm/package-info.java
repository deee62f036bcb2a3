/** LIBSVM's data files and model files. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.io.libsvm;
