/** LIBSVM's data files and model files. */
@NullMarked
package dev.mercer.internal.io.libsvm;

import org.jspecify.annotations.NullMarked;
